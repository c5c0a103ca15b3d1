#include "app/lab/model_name.h"
#include "tests/ui/driver.h"
#include "ui/charts/budget_chart.h"
#include "ui/charts/roofline_chart.h"
#include "ui/charts/sweep_chart.h"
#include "ui/lab/lab_tab.h"

#include <QAbstractBarSeries>
#include <QAccessible>
#include <QBarSet>
#include <QFileDialog>
#include <QSlider>
#include <QTableView>

using testing::Driver;

namespace {

/// GiB of one part, as the Qt Charts series holds it.
double charted(const Driver& user, sim::Part part)
{
    const auto* series =
        qobject_cast<QAbstractBarSeries*>(user.one<ui::BudgetChart>("budgetChart")->chart()->series().first());
    return series->barSets().at(static_cast<int>(part))->at(0);
}

} // namespace

class LabTest : public QObject {
    Q_OBJECT

private slots:
    void theChartFollowsADrag()
    {
        const Driver user;
        user.click("showLab");
        // Llama-3.1-8B keeps 128 KiB a token, so 4,096 tokens take half a GiB.
        QCOMPARE(charted(user, sim::Part::Kv), 0.5);
        auto* slider = user.one<QSlider>("seqSlider");
        QTest::mousePress(slider, Qt::LeftButton, {}, slider->rect().center());
        QTest::mouseMove(slider, {slider->width(), 5});
        QCOMPARE(charted(user, sim::Part::Kv), 16.0);
        QTest::mouseRelease(slider, Qt::LeftButton, {}, {slider->width(), 5});
        QCOMPARE(user.one<ui::SweepChart>()->sweep().along, sim::FieldId::Seq);
        QCOMPARE(user.text("arithmetic"),
                 "2 (K and V) × 32 layers × 8 KV heads × 128 × 2 bytes × 131,072 tokens × 1 sequence = 16.0 GiB");
    }

    void everySliderMovesItsPart_data()
    {
        QTest::addColumn<int>("part");
        QTest::addColumn<double>("factor");
        QTest::newRow("weights") << 0 << 8.46 / 14.96;
        QTest::newRow("kv") << 2 << 0.5;
        QTest::newRow("seq") << 2 << 1.5;
        QTest::newRow("batch") << 2 << 2.0;
        QTest::newRow("tp") << 0 << 0.5;
    }

    void everySliderMovesItsPart()
    {
        QFETCH(int, part);
        QFETCH(double, factor);
        const Driver user;
        user.click("showLab");
        const double before = charted(user, static_cast<sim::Part>(part));
        QTest::keyClick(user.one(QTest::currentDataTag() + QString("Slider")), Qt::Key_Right);
        VERIFY_NEAR(charted(user, static_cast<sim::Part>(part)), before * factor, 0.002);
    }

    void aTypedValueMayLieBetweenTheStops()
    {
        const Driver user;
        user.click("showLab");
        user.type("seqValue", "5,000");
        QCOMPARE(charted(user, sim::Part::Kv), 5000.0 / 8192);
        QCOMPARE(charted(user, sim::Part::KvWaste), 24.0 / 8192);
        user.type("seqValue", "lots");
        VERIFY_CONTAINS(user.text("labMessage"), "Sequence length: \"lots\" is not a whole number");
        QCOMPARE(user.one<QLineEdit>("seqValue")->text(), "5,000");
    }

    void itSaysByHowMuchALoadIsOver()
    {
        const Driver user;
        user.click("showLab");
        user.click("moreSettings");
        user.type("limit_gibSetting", "10");
        user.click("done");
        const double total = charted(user, sim::Part::Weights) + charted(user, sim::Part::Runtime) + 0.5;
        QCOMPARE(user.text("verdict"), QString("Does not fit: %1 GiB over").arg(total - 10, 0, 'f', 1));
    }

    void aBlockSizeThatChangesNothingSaysWhy()
    {
        const Driver user;
        user.click("showLab");
        user.type("blockValue", "128");
        VERIFY_CONTAINS(user.text("advice"), "fills its blocks of 128 exactly");
        user.click("mixLengths");
        QCOMPARE(charted(user, sim::Part::KvWaste), 63.5 / 8192);
    }

    void aTpDegreeThatTheModelDoesNotAllowIsExplained()
    {
        const Driver user;
        user.click("showLab");
        user.pick("modelPicker", "Qwen2.5-0.5B");
        user.type("tpValue", "4");
        for (auto* tabs = user.one<QTabBar>(); tabs->currentIndex() < 2;
             tabs->setCurrentIndex(tabs->currentIndex() + 1)) {
            VERIFY_CONTAINS(user.text("verdictDetail"), "14 attention heads do not divide by 4. It allows TP 1 or 2.");
        }
    }

    void theRooflineNamesTheBound()
    {
        const Driver user;
        user.click("showLab");
        user.pick("gpuPicker", "A100 80GB");
        user.openTab("Speed");
        VERIFY_CONTAINS(user.text("verdict"), "tokens a second, memory-bound");
        VERIFY_CONTAINS(user.text("arithmetic"), "2,039 GB/s");
        user.type("batchValue", "64");
        user.type("inputValue", "2k");
        VERIFY_CONTAINS(user.text("verdict"), "compute-bound");
    }

    void aConfigIsNamedByWhereItLies()
    {
        const Driver user;
        user.drop(user.folder().write("models--Qwen--Qwen2.5-32B/snapshots/1818d35/config.json", testing::kTinyConfig));
        QCOMPARE(user.one<QComboBox>("modelPicker")->currentText(), "Qwen2.5-32B");
        // Llama-3.1-8B has 8,030,261,248 parameters.
        const sim::Model& llama = *sim::findModel("Llama-3.1-8B");
        QCOMPARE(app::modelName(QDir::home().filePath("config.json"), llama), "llama-8.03B");
        QCOMPARE(app::modelName(QDir::temp().filePath("config (2).json"), llama), "llama-8.03B");
        QCOMPARE(app::modelName(QDir::home().filePath("mine.json"), llama), "mine");
    }

    void theAreasNamesKeepClearOfTheMarker()
    {
        const Driver user;
        user.click("showLab");
        const auto* chart = user.one<ui::SweepChart>();
        const double usual = chart->namedPoint().x;
        user.type("batchValue", QString::number(qRound(usual)));
        QCOMPARE(user.one<ui::SweepChart>()->sweep().points.back().x, 128.0);
        // Half of "KV cache" is 30 pixels, or 4 sequences.
        QVERIFY(std::abs(chart->namedPoint().x - usual) >= 4);
    }

    void theCacheIsSaidToBeOneGpusShare()
    {
        const Driver user;
        user.click("showLab");
        user.type("tpValue", "2");
        user.type("seqValue", "8k");
        VERIFY_CONTAINS(user.text("arithmetic"), "On each GPU, 2 (K and V) × 32 layers × 4 KV heads");
        VERIFY_CONTAINS(user.text("advice"), "adds 64 KiB of cache on each GPU");
    }

    void aConfigOpensFromTheListOrByDropping()
    {
        const Driver user;
        // Windows has no file names with "<".
        const QString name = QSysInfo::kernelType() == u"winnt" ? "&lt;Tiny & co" : "<b>Tiny & co";
        user.drop(user.folder().write(name + "/config.json", testing::kTinyConfig));
        QCOMPARE(user.one<QComboBox>("modelPicker")->currentText(), name);
        QCOMPARE(charted(user, sim::Part::Weights) * sim::kGib, 2 * 98'688.0);

        user.pick("modelPicker", "Open a config.json…");
        auto* dialog = user.window().findChild<QFileDialog*>();
        emit dialog->fileSelected(user.folder().write("other.json", testing::kTinyConfig));
        dialog->close();
        QCOMPARE(user.one<QComboBox>("modelPicker")->currentText(), "other");
    }

    void aBadFileIsNamedAndChangesNothing_data()
    {
        const QByteArray good = testing::kTinyConfig;
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty.json") << QByteArray() << "the file is empty";
        QTest::newRow("cut.json") << good.left(60) << "cut short";
        QTest::newRow("picture.png") << QByteArray("\x89PNG\r\n\x1a\n\0\0", 10) << "not valid JSON";
        QTest::newRow("package.json") << QByteArray(R"({"name": "x"})") << "model_type";
        QTest::newRow("family.json") << QByteArray(good).replace("llama", "rwkv") << "rwkv";
        QTest::newRow("zero.json") << QByteArray(good).replace("128", "0") << "hidden_size";
        QTest::newRow("negative.json") << QByteArray(good).replace("96", "-96") << "vocab_size";
        QTest::newRow("absurd.json") << QByteArray(good).replace("64", "1e18") << "intermediate_size";
        QTest::newRow("plan.toml") << QByteArray("seq = 128\nbatch = -1\n") << "line 2, \"batch\"";
    }

    void aBadFileIsNamedAndChangesNothing()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        const Driver user;
        user.click("showLab");
        user.type("batchValue", "7");
        const QString verdict = user.text("verdictDetail");
        user.drop(user.folder().write(QTest::currentDataTag(), bytes));
        VERIFY_CONTAINS(user.text("labMessage"), QTest::currentDataTag());
        VERIFY_CONTAINS(user.text("labMessage"), message);
        QCOMPARE(user.text("verdictDetail"), verdict);
    }

    void theLabsKeysWorkFromAValueBox()
    {
        const Driver user;
        user.click("showLab");
        user.type("batchValue", "7");
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.one<QLineEdit>("batchValue")->text(), "1");
        Driver::press(Qt::Key_E, Qt::ControlModifier);
        user.one<QFileDialog>()->close();
    }

    void aClickSelectsAValueAndANewTabTakesNoTyping()
    {
        const Driver user;
        user.click("showLab");
        user.click("seqValue");
        QCOMPARE(user.one<QLineEdit>("seqValue")->selectedText(), "4,096");
        user.openTab("Speed");
        QCOMPARE(QApplication::focusWidget(), user.one<QTabBar>());
    }

    void everyControlIsNamedAndReachedFromTopToBottom()
    {
        const Driver user;
        user.click("showLab");
        const QWidget* lab = user.one("lab");
        auto* tabs = user.one<QTabBar>();
        for (int tab = 0; tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tab);
            tabs->setFocus();
            QTRY_VERIFY_WITH_TIMEOUT(!user.shows("cancelRun"), 60'000); // It goes when the simulation ends.
            QList<QWidget*> left = user.all({}, lab);
            left.removeIf([](const QWidget* each) {
                return !each->isEnabled() || each->focusProxy() != nullptr ||
                       (each->focusPolicy() & Qt::TabFocus) == 0 || each->objectName() == "working" ||
                       each->inherits("QLabel");
            });
            int top = 0;
            for (QWidget* at = tabs; left.removeOne(at) || (lab->isAncestorOf(at) && at != tabs);
                 at = QApplication::focusWidget()) {
                const QString name = QAccessible::queryAccessibleInterface(at)->text(QAccessible::Name);
                QVERIFY2(!name.isEmpty(), qPrintable(at->objectName()));
                // A slider lies under its box, and so below the next box.
                QVERIFY2(at->mapTo(lab, QPoint()).y() > top - 30, qPrintable(name));
                top = at->mapTo(lab, QPoint()).y();
                Driver::press(Qt::Key_Tab);
            }
            // Arrow keys move within a group of choices, of which Tab reaches one.
            left.removeIf([](const QWidget* each) { return each->property("role") == "chip"; });
            QVERIFY2(left.isEmpty(), left.isEmpty() ? ""
                                                    : qPrintable(left.first()->objectName() + " " +
                                                                 left.first()->metaObject()->className()));
        }
    }

    void aTabIsMadeWhenItIsFirstShown()
    {
        const Driver user;
        const auto made = [&] { return user.window().findChildren<ui::LabTab*>().size(); };
        user.click("showQuestions");
        user.click("newQuestion");
        QCOMPARE(made(), 0);
        user.one<QTabBar>({}, user.one("editor"))->setCurrentIndex(2);
        QVERIFY(user.shows("memoryTab") && made() == 1);
        user.one<QTabBar>({}, user.one("editorLab"))->setCurrentIndex(4);
        QVERIFY(user.shows("measureTab") && made() == 2);

        // It comes before the dialog's own buttons, which were made earlier.
        user.one("more")->setFocus();
        QTest::keyClick(user.one("more"), Qt::Key_Tab);
        QVERIFY(user.one("measureTab")->isAncestorOf(user.one("editor")->focusWidget()));
    }

    void everyChartHasATextEquivalent()
    {
        const Driver user;
        user.click("showLab");
        VERIFY_CONTAINS(user.one("budgetChart")->accessibleDescription(), "Weights 15.0, Runtime 2.3, KV cache 0.5");
        // A pool of 55.7 GiB holds 111 sequences of half a GiB.
        VERIFY_CONTAINS(user.one("sweepChart")->accessibleDescription(), "fits up to batch 111");
        user.one("batchSlider")->setFocus();
        Driver::press(Qt::Key_D, Qt::ControlModifier);
        const QAbstractItemModel* figures = user.one<QTableView>("figures")->model();
        QCOMPARE(figures->headerData(3, Qt::Horizontal).toString(), "KV cache (GiB)");
        QCOMPARE(figures->index(0, 3).data().toString(), "0.50");
        QCOMPARE(figures->index(0, 0).data().toString(), "1");
        QCOMPARE(figures->index(0, 4).data().toString(), "0");
        QCOMPARE(user.text("figuresCaption"), "Llama-3.1-8B on 1 × H100 under TensorRT-LLM, FP16 weights (W16A16), "
                                              "FP16 cache, for 1 sequence of 4,096 tokens");
        user.click("close");
        user.openTab("Speed");
        VERIFY_CONTAINS(user.one("rooflineChart")->accessibleDescription(), "Compute is the bound from 295 operations");
        user.openTab("KV blocks");
        VERIFY_CONTAINS(user.one("reservedMap")->accessibleDescription(), "8 running");
        user.openTab("Training");
        QCOMPARE(user.one("batchSlider")->accessibleName(), "Micro-batch");
    }

    void anyScenarioDraws()
    {
        const Driver user;
        user.click("showLab");
        std::mt19937 random(2);
        auto* tabs = user.one<QTabBar>();
        for (int turn = 0; turn < 200; ++turn) {
            tabs->setCurrentIndex(static_cast<int>(random() % (tabs->count() - 1)));
            user.pick("modelPicker", QString::fromStdString(sim::models().at(random() % sim::models().size()).name));
            const QList<QSlider*> sliders = user.all<QSlider>();
            QSlider* slider = sliders[static_cast<int>(random() % sliders.size())];
            slider->setValue(static_cast<int>(random() % (slider->maximum() + 1)));
            for (const QLabel* label : user.all<QLabel>()) {
                QVERIFY2(!label->text().contains(QRegularExpression(R"(\b(nan|inf)\b)")), qPrintable(label->text()));
            }
        }
    }
};

QTEST_MAIN(LabTest)
#include "lab_test.moc"
