#include "tests/ui/driver.h"
#include "ui/charts/bar_panel.h"

#include <QFileDialog>
#include <QProgressBar>

using testing::Driver;

namespace {

constexpr int kPatience = 120'000;

QList<ui::Bar> bars(const Driver& user, const char* name)
{
    return user.one<ui::BarPanel>(name)->bars();
}

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { m_cpuOnly.install(HEADROOM_BIN, "headroom-probe-cpu"); }

    void anOptionLeadsToARealMeasurement()
    {
        const Driver user(m_cpuOnly.path());
        user.click("tour");
        user.answer({"int8-weights"});
        user.click("tryIt", user.one("int8-weights"));
        user.click("measureIt");
        QVERIFY(user.shows("cancel"));
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("finding"), kPatience);
        VERIFY_CONTAINS(user.text("measuredOn"), "13,824 × 5,120");
        VERIFY_CONTAINS(user.text("notes"), "This ran on the CPU. This copy of Headroom has no CUDA probe");
        const QList<ui::Bar> footprints = bars(user, "footprintBars");
        QCOMPARE(footprints.at(2).name, "INT4");
        VERIFY_NEAR(footprints[0].value, 13'824.0 * 5120 * 2, 0.02);
        VERIFY_NEAR(footprints[2].value, 13'824.0 * 5120 * 4.125 / 8, 0.02);
        QVERIFY(bars(user, "bandwidthBars")[0].mark > 0);
        QVERIFY(bars(user, "errorBars")[2].value > 10 * bars(user, "errorBars")[1].value);
        VERIFY_CONTAINS(user.one("errorBars")->accessibleDescription(), "not model accuracy");
        QCOMPARE(user.firstClipped(), "");

        const QString finding = user.text("finding");
        user.click("saveResult");
        auto* dialog = user.window().findChild<QFileDialog*>();
        emit dialog->fileSelected(user.folder().filePath("saved.json"));
        dialog->close();
        const Driver elsewhere;
        elsewhere.drop(user.folder().filePath("saved.json"));
        QCOMPARE(elsewhere.text("finding"), finding);
    }

    void theWindowWorksWhileAProbeHangsAndCancelStopsIt()
    {
        const auto setting = testing::withVariable("HEADROOM_PROBE_FAULT", "hang");
        const testing::Folder probes;
        probes.installFaultyProbe("headroom-probe-cpu");
        const Driver user(probes.path());
        user.click("showLab");
        user.click("measureThis");
        QTRY_COMPARE_WITH_TIMEOUT(user.one<QProgressBar>()->value(), 25, kPatience);
        user.openTab("Memory");
        user.type("batchValue", "2");
        VERIFY_CONTAINS(user.text("arithmetic"), "2 sequences");
        user.openTab("Measure");
        user.one("cancel")->setFocus();
        Driver::press(Qt::Key_Space);
        QCOMPARE(QApplication::focusWidget(), user.one("measure"));
        QVERIFY(user.shows("measure") && !user.shows("labMessage"));
        QTRY_VERIFY(qApp->findChildren<QProcess*>().isEmpty());
    }

    void aSettingThatIsNotCoveredIsNamed()
    {
        const Driver user;
        user.click("showLab");
        user.type("weightsValue", "nvfp4");
        user.openTab("Measure");
        user.click("batch");
        VERIFY_CONTAINS(user.text("labMessage"), "do not cover NVFP4 weights");
        user.click("weights");
        QTRY_VERIFY(user.shows("labMessage"));
        VERIFY_CONTAINS(user.text("labMessage"), "headroom-probe-cpu is missing");
    }

    void localGpusAreOfferedAndAFaultOffersTheCpu()
    {
#ifdef HEADROOM_EMULATED_BIN
        const testing::Folder probes;
        probes.install(HEADROOM_BIN, "headroom-probe-cpu");
        probes.install(HEADROOM_EMULATED_BIN, "headroom-probe-cuda");
        const Driver user(probes.path());
        user.drop(user.folder().write("tiny.json", testing::kTinyConfig));
        QTRY_COMPARE_WITH_TIMEOUT(user.one<QComboBox>("gpuPicker")->itemText(0), "This machine: Emulated GPU 0",
                                  kPatience);
        user.pick("gpuPicker", "This machine: Emulated GPU 0");
        VERIFY_CONTAINS(user.one("budgetChart")->accessibleDescription(), "of 8.0 GiB");

        user.openTab("Measure");
        user.pick("device", "GPU 1: Emulated GPU 1");
        user.click("measure");
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("finding"), kPatience);
        VERIFY_CONTAINS(user.text("measuredOn"), "Emulated GPU 1");

        const auto setting = testing::withVariable("HEADROOM_EMULATED_FAULT", "full");
        user.click("measure");
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("useCpu"), kPatience);
        VERIFY_CONTAINS(user.text("labMessage"), "The GPU's memory is full");
        QVERIFY(!user.shows("bandwidthBars"));
        QCOMPARE(user.firstClipped(), "");
        user.click("useCpu");
        QTRY_VERIFY_WITH_TIMEOUT(user.shows("finding"), kPatience);
        VERIFY_CONTAINS(user.text("measuredOn"), "thread");
#else
        QSKIP("The emulated GPU is built only with the CUDA Toolkit.");
#endif
    }

private:
    testing::Folder m_cpuOnly;
};

QTEST_MAIN(MeasureTest)
#include "measure_test.moc"
