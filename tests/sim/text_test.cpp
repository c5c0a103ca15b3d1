#include "sim/text.h"
#include "tests/support/checks.h"

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void writesSizesInBinaryUnits()
    {
        QCOMPARE(sim::formatBytes(16e9), "14.9 GiB");
        QCOMPARE(sim::formatBytes(819'200), "800 KiB");
        QCOMPARE(sim::formatBytes(12'697'600), "12.1 MiB");
        QCOMPARE(sim::formatBytes(0), "0 bytes");
    }

    void writesNumbersForPeople()
    {
        QCOMPARE(sim::formatNumber(-1'234'567.891, 1), "-1,234,567.9");
        QCOMPARE(sim::formatRounded(99.96), "100");
        QCOMPARE(sim::formatRounded(2.414), "2.41");
        QCOMPARE(sim::formatPlain(2000), "2,000");
        QCOMPARE(sim::formatSeconds(0.0182), "18.2 ms");
        QCOMPARE(sim::formatPercent(0.0062), "0.62%");
        QCOMPARE(sim::listed({"a", "b", "c"}), "a, b or c");
    }

    void readsCountsAsPeopleTypeThem()
    {
        for (const char* text : {"8192", "8,192", "8k", "8K"}) {
            QCOMPARE(sim::parseCount(text, 1, 10'000), 8192);
        }
    }

    void refusesOtherCounts_data()
    {
        QTest::addColumn<QString>("text");
        for (const char* text : {"", "k", "0", "-1", "1,5", "1.5", "8.192", "ten", "10001", "10k",
                                 "9223372036854775807k", "99999999999999999999"}) {
            QTest::newRow(text) << text;
        }
    }

    void refusesOtherCounts()
    {
        QFETCH(QString, text);
        VERIFY_CONTAINS(testing::refusal([&] { sim::parseCount(text.toStdString(), 1, 10'000); }), "from 1 to 10,000");
    }

    void everyCountReadsBack()
    {
        std::mt19937_64 random(1);
        for (int turn = 0; turn < 2000; ++turn) {
            const auto value = static_cast<sim::Count>(random() >> (12 + turn % 52));
            QCOMPARE(sim::parseCount(sim::formatCount(value), 0, INT64_MAX), value);
        }
    }
};

QTEST_APPLESS_MAIN(TextTest)
#include "text_test.moc"
