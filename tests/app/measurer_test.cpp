#include "app/files.h"
#include "app/measure/measurer.h"
#include "tests/support/programs.h"

#include <QSignalSpy>

namespace {

sim::Request smallRequest()
{
    return {.shape = {.rows = 512, .cols = 512}, .precisions = {sim::Precision::Int8}, .batches = {1}};
}

struct Outcome {
    sim::Report report;
    app::MeasureFailure failure{sim::ExitDone};
};

Outcome measure(const app::ProbeSetup& setup, std::optional<app::ProbeKind> probe = {})
{
    Outcome outcome;
    app::Measurer measurer(setup);
    QObject::connect(&measurer, &app::Measurer::measured, [&](const sim::Report& report) { outcome.report = report; });
    QObject::connect(&measurer, &app::Measurer::failed, [&](const app::MeasureFailure& why) { outcome.failure = why; });
    measurer.start(smallRequest(), probe);
    [[maybe_unused]] const bool ended = QTest::qWaitFor([&] { return !measurer.running(); }, 120'000);
    return outcome;
}

} // namespace

class MeasurerTest : public QObject {
    Q_OBJECT

private slots:
    void withoutAGpuItTakesTheCpuAndSaysWhy()
    {
        const testing::Folder folder;
        folder.install(HEADROOM_BIN, "headroom-probe-cpu");
        const sim::Report report = measure({folder.path()}).report;
        QCOMPARE(report.results.at(0).measured, smallRequest().cases().front());
        VERIFY_CONTAINS(app::toQt(report.notes.at(0)), "This ran on the CPU. This copy of Headroom has no CUDA probe");
        QCOMPARE(measure({folder.path()}, app::ProbeKind::Cuda).failure.status, sim::ExitNoGpu);
    }

    void aProbeThatFailsGivesAMessage_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("crash") << "crashed";
        QTest::newRow("hang") << "made no progress for 0.5 seconds";
        QTest::newRow("garbage") << "result cannot be read: the JSON is cut short";
        QTest::newRow("silent") << "stopped with status 9";
    }

    void aProbeThatFailsGivesAMessage()
    {
        QFETCH(QString, message);
        const QString fault = QTest::currentDataTag();
        const auto setting = testing::withVariable("HEADROOM_PROBE_FAULT", fault);
        const testing::Folder folder;
        folder.installFaultyProbe("headroom-probe-cuda");
        const auto failure =
            measure({folder.path(), std::chrono::milliseconds(fault == "hang" ? 500 : 60'000)}).failure;
        VERIFY_CONTAINS(failure.message, message);
        QVERIFY(failure.status == sim::ExitFailed && failure.onGpu);
    }

    void aMissingProbeIsNamed()
    {
        const testing::Folder empty;
        VERIFY_CONTAINS(measure({empty.path()}).failure.message, "headroom-probe-cpu is missing");
    }

    void aProbeThatRunsOutOfMemorySaysSo()
    {
#if defined(Q_OS_LINUX) && !defined(__SANITIZE_ADDRESS__)
        const testing::Folder folder;
        const QString script =
            folder.write("headroom-probe-cpu", "#!/bin/sh\nulimit -v 200000\nOMP_NUM_THREADS=1 exec '" HEADROOM_BIN
                                               "/headroom-probe-cpu' \"$@\"\n");
        QFile::setPermissions(script, QFile::ReadOwner | QFile::ExeOwner);
        VERIFY_CONTAINS(measure({folder.path()}).failure.message, "ran out of memory");
#else
        QSKIP("This limits memory with ulimit, which leaves AddressSanitizer no room.");
#endif
    }

    void cancelStopsTheProbe()
    {
        const auto setting = testing::withVariable("HEADROOM_PROBE_FAULT", "hang");
        const testing::Folder folder;
        folder.installFaultyProbe("headroom-probe-cpu");
        app::Measurer measurer({folder.path()});
        QSignalSpy progress(&measurer, &app::Measurer::progressed);
        const QSignalSpy failures(&measurer, &app::Measurer::failed);
        measurer.start(smallRequest(), app::ProbeKind::Cpu);
        QVERIFY(progress.wait(60'000));
        QCOMPARE(progress.first().first().toDouble(), 0.25);
        measurer.cancel();
        QVERIFY(!measurer.running());
        QTRY_VERIFY(qApp->findChildren<QProcess*>().isEmpty());
        QVERIFY(failures.isEmpty());
    }
};

QTEST_GUILESS_MAIN(MeasurerTest)
#include "measurer_test.moc"
