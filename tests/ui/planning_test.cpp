#include "app/lab/lab_session.h"
#include "tests/ui/driver.h"
#include "ui/blocks/pool_map.h"
#include "ui/charts/budget_chart.h"
#include "ui/present/stage.h"

#include <QFileDialog>
#include <QSlider>
#include <QStringEncoder>
#include <QTableView>

using testing::Driver;

namespace {

QList<ui::StackedBar> bars(const Driver& user, const char* name = "budgetChart")
{
    return user.one<ui::BudgetChart>(name)->bars();
}

void trigger(const Driver& user, const char* action)
{
    user.one("lab")->findChild<QAction*>(action)->trigger();
}

QString saveAs(const Driver& user, const char* action, const QString& name)
{
    trigger(user, action);
    auto* dialog = user.one<QFileDialog>();
    emit dialog->fileSelected(user.folder().filePath(name));
    dialog->close();
    std::ignore = user.shows("waiting"); // Returns once the file is written.
    return user.folder().filePath(name);
}

sim::PoolSnapshot pool(const Driver& user, const char* name)
{
    return user.one<ui::PoolMap>(name)->snapshot();
}

} // namespace

class PlanningTest : public QObject {
    Q_OBJECT

private slots:
    void makeItFitAppliesOnAClick()
    {
        const Driver user;
        user.click("tour");
        user.answer({"cap-length"});
        user.click("makeItFit");
        QCOMPARE(user.text("remedy"), "Weight precision: FP16 → INT8");
        user.click("applyRemedy");
        VERIFY_CONTAINS(user.text("verdict"), "Fits, with");
        QVERIFY(!user.shows("makeItFit"));
    }

    void makeItFitKeepsTheLoadThatAQuestionAsksFor()
    {
        const Driver user;
        user.ask({"shrink-the-kv-cache"});
        user.answer({"paged-kv", "int8-kv"});
        QVERIFY(!user.shows("smallestSetup") && !user.shows("presentLab"));
        user.click("makeItFit");
        QVERIFY(!user.all("remedy").isEmpty());
        for (const QLabel* remedy : user.all<QLabel>("remedy")) {
            QVERIFY2(!remedy->text().contains("Batch"), qPrintable(remedy->text()));
        }
    }

    void theSmallestSetUpIsFoundAndUsed()
    {
        const Driver user;
        user.click("showLab");
        user.pick("modelPicker", "Llama-3.1-70B");
        user.type("batchValue", "64");
        user.type("seqValue", "8k");
        user.click("smallestSetup");
        // 131.4 GiB of weights and 160 of cache, or half of each.
        const QAbstractItemModel* rows = user.one<QTableView>("deployments")->model();
        QCOMPARE(rows->index(0, 0).data().toString(), "2 × B200");
        user.click("8-bit");
        QCOMPARE(rows->index(0, 0).data().toString(), "1 × B200");
        VERIFY_CONTAINS(user.text("deploymentNotes"), "calibration");
        QCOMPARE(user.firstClipped(), "");
        QTest::keyClick(user.one("deployments"), Qt::Key_Return);
        VERIFY_CONTAINS(user.text("verdict"), "Fits, with");
        QCOMPARE(user.one<QComboBox>("gpuPicker")->currentText() + user.one<QLineEdit>("kvValue")->text(), "B200FP8");

        user.openTab("Speed");
        VERIFY_CONTAINS(user.text("verdictDetail"),
                        "These requests are 256 tokens long, and the Memory tab's are 8,192");
        user.click("fillSequence");
        QCOMPARE(user.one<QLineEdit>("inputValue")->text(), "8,064");
        QVERIFY(!user.shows("fillSequence"));

        user.openTab("Memory");
        user.type("batchValue", "100000");
        user.click("smallestSetup");
        VERIFY_CONTAINS(user.text("deploymentNotes"), "No GPU holds this load");
        QVERIFY(!user.one("useDeployment")->isEnabled());
    }

    void aButtonPresentsTheLab()
    {
        const Driver user;
        user.click("showLab");
        user.click("presentLab");
        QVERIFY(user.window().findChild<ui::Stage*>() != nullptr);
    }

    void undoKeepsTheLastTwoHundredSteps()
    {
        app::LabSession session;
        for (int batch = 2; batch <= 300; ++batch) {
            session.set(sim::FieldId::Batch, QString::number(batch));
        }
        while (session.canUndo()) {
            session.undo();
        }
        QCOMPARE(session.scenario().batch, 100);
    }

    void aLargeWorkloadIsReadWhileTheWindowWorks()
    {
        const Driver user;
        const QByteArray rows = QByteArray("1000,100\n").repeated(150'000);
        user.drop(user.folder().write("bad.csv", rows + "5,many\n"));
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("labMessage"), 60'000);
        VERIFY_CONTAINS(user.text("labMessage"), "line 150001");
        user.drop(user.folder().write("large.csv", rows));
        QCOMPARE(user.window().findChild<QWidget*>("lab")->cursor().shape(), Qt::BusyCursor);
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("workload"), 60'000);
        QCOMPARE(user.one<QComboBox>("workload")->currentText(), "large.csv");
        QCOMPARE(user.one("lab")->cursor().shape(), Qt::ArrowCursor);
    }

    void aDragIsOneStepToUndo()
    {
        const Driver user;
        user.click("showLab");
        user.type("seqValue", "100");
        auto* slider = user.one<QSlider>("batchSlider");
        slider->setSliderDown(true);
        slider->setValue(3);
        slider->setValue(5);
        slider->setSliderDown(false);
        slider->setFocus();
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.one<QLineEdit>("batchValue")->text() + ' ' + user.one<QLineEdit>("seqValue")->text(), "1 100");
        Driver::press(Qt::Key_Y, Qt::ControlModifier);
        QCOMPARE(user.one<QLineEdit>("batchValue")->text(), "8");
    }

    void aPinnedScenarioStaysToCompareAgainst()
    {
        const Driver user;
        user.click("showLab");
        trigger(user, "pin");
        user.type("kvValue", "fp8");
        QCOMPARE(bars(user).at(0).name, "Pinned");
        QCOMPARE(bars(user).at(0).values[2], 2 * bars(user).at(1).values[2]);
        user.openTab("Speed");
        QCOMPARE(bars(user, "stepChart").size(), 2);
        // 15.0 GB of layers and head at 3,350 GB/s is the least that the weights can take.
        QVERIFY(bars(user, "stepChart").at(1).values[0] > 4.48);
        trigger(user, "pin");
        QCOMPARE(bars(user, "stepChart").size(), 1);
    }

    void aCustomModelAndGpuAreSavedWithTheScenario()
    {
        const Driver user;
        user.click("showLab");
        user.pick("modelPicker", "Enter a custom model…");
        user.type("kv_heads", "5");
        VERIFY_CONTAINS(user.text("formMessage"), "KV heads");
        user.type("kv_heads", "32");
        QCOMPARE(bars(user).at(0).values[2], 2.0);
        user.pick("gpuPicker", "Enter a custom GPU…");
        user.type("memory_gib", "16");
        const QString verdict = user.text("verdict");
        VERIFY_CONTAINS(verdict, "Does not fit");

        const QString file = saveAs(user, "saveScenario", "plan.toml");
        const Driver elsewhere;
        elsewhere.drop(file);
        QCOMPARE(elsewhere.text("verdict"), verdict);
        QCOMPARE(elsewhere.one<QComboBox>("gpuPicker")->currentText(), "Custom GPU");
    }

    void aChartAndItsFiguresAreExported()
    {
        const Driver user;
        user.click("showLab");
        const QImage picture(saveAs(user, "exportChart", "chart.png"));
        QCOMPARE(picture.pixelColor(picture.width() / 3, picture.height() - 140), QColor(0x0072b2));
        // The key below it starts with the weights' colour.
        QCOMPARE(picture.pixelColor(42, picture.height() - 46), QColor(0x0072b2));
        const QByteArray pdf = testing::readFile(saveAs(user, "exportChart", "chart.pdf"));
        QVERIFY(pdf.startsWith("%PDF"));
        QVERIFY(pdf.contains(
            QStringEncoder(QStringEncoder::Utf16BE)(u"for 1 sequence of 4,096 tokens").operator QByteArray()));
        const QList<QByteArray> lines = testing::readFile(saveAs(user, "exportFigures", "chart.csv")).split('\n');
        QCOMPARE(lines[0].split(',')[3], "\"KV cache (GiB)\"");
        QCOMPARE(lines[1].split(',')[3], "0.5");
        saveAs(user, "exportFigures", "no/such/folder.csv");
        VERIFY_CONTAINS(user.text("labMessage"), "cannot be written");
    }

    void theAssumptionsAreAClickAway()
    {
        const Driver user;
        user.click("showLab");
        trigger(user, "assumptions");
        VERIFY_CONTAINS(user.one("assumptionsText")->property("plainText").toString(), "Not modelled");
    }

    void theMapsPlayPauseAndStep()
    {
        const Driver user;
        user.click("showLab");
        user.openTab("KV blocks");
        QTRY_VERIFY(user.text("verdict").contains(
            QRegularExpression("^Paged, 9\\d% of the pool holds tokens; reserved, 1\\d%")));
        QCOMPARE(pool(user, "reservedMap").running, 8);
        QVERIFY(pool(user, "pagedMap").running > 30);
        user.click("play");
        QTRY_VERIFY_WITH_TIMEOUT(pool(user, "pagedMap").finished > 0, 60'000);
        user.click("step");
        QCOMPARE(user.one<QPushButton>("play")->text(), "Play");
        user.click("sharedPrefix");
        QCOMPARE(pool(user, "pagedMap").finished, 0);
        QVERIFY(std::ranges::count(pool(user, "pagedMap").runs, sim::kSharedPrefix, &sim::SlotRun::owner) > 0);
        user.click("staticBatching");
        const sim::Count waiting = pool(user, "reservedMap").waiting;
        while (pool(user, "reservedMap").finished < 2) {
            user.click("step");
        }
        QCOMPARE(pool(user, "reservedMap").waiting, waiting);
    }

    void aWorkloadFileIsServedAndALongRunCanBeCancelled()
    {
        const Driver user;
        user.drop(user.folder().write("trace.csv", "Prompt;Output\n5000;2000\n100;9\n"));
        QTRY_VERIFY(user.text("verdictDetail").startsWith("Over 2 requests"));
        user.drop(user.folder().write("bad.csv", "Prompt;Output\n5;many\n"));
        VERIFY_CONTAINS(user.text("labMessage"), "line 2");
        QCOMPARE(user.one<QComboBox>("workload")->currentText(), "trace.csv");

        user.type("blockValue", "1");
        user.click("moreSettings");
        user.type("requestsSetting", "1000000");
        user.click("done");
        QTRY_VERIFY(user.shows("cancelRun"));
        user.click("cancelRun");
        QCOMPARE(user.text("verdict"), "The whole run was cancelled");
    }

    void trainingShardsItsStates()
    {
        const Driver user;
        user.click("showLab");
        user.openTab("Training");
        const double parameters = 8'030'261'248 / sim::kGib;
        VERIFY_NEAR(bars(user).at(0).values[2], 12 * parameters, 1e-9);
        user.type("gpusValue", "8");
        user.type("zeroValue", "2");
        VERIFY_NEAR(bars(user).at(0).values[0], 2 * parameters, 1e-9);
        VERIFY_NEAR(bars(user).at(0).values[1], 2 * parameters / 8, 1e-9);
        user.type("ppValue", "3");
        QVERIFY(bars(user).isEmpty() && !user.text("verdictDetail").isEmpty());
    }

    void aQuestionCanBeAboutTraining()
    {
        const Driver user({}, HEADROOM_TEST_DATA "/training-question.toml");
        user.ask({user.learner().library().entries().front().id});
        VERIFY_CONTAINS(user.text("stem"), "89.7 GiB");
        user.answer({"lora"});
        user.click("tryIt", user.one("shard"));
        QVERIFY(user.shows("trainingTab"));
        QCOMPARE(user.text("verdict"), "Needs 8 GPUs; there is 1");
    }
};

QTEST_MAIN(PlanningTest)
#include "planning_test.moc"
