#pragma once

#include "sim/error.h"
#include "sim/fields.h"

#include <QFile>
#include <QTest>

#include <cmath>
#include <random>

// What tests in every folder use.
namespace testing {

/// The default scenario with some settings, written as "model=Llama-2-13B batch=2".
inline sim::Scenario scenarioWith(const QString& settings, sim::Scenario scenario = {})
{
    for (const QString& setting : settings.split(' ', Qt::SkipEmptyParts)) {
        sim::findField(setting.section('=', 0, 0).toStdString())->set(scenario, setting.section('=', 1).toStdString());
    }
    return scenario;
}

/// Every field at one of its stops.
inline sim::Scenario randomScenario(std::mt19937& random)
{
    sim::Scenario scenario;
    for (const sim::Field& field : sim::fields()) {
        if (!field.stops.empty()) {
            field.set(scenario, field.stops[random() % field.stops.size()]);
        }
    }
    return scenario;
}

/// The message of the InputError that `action` throws; empty if it throws none.
template <typename Action>
QString refusal(Action action)
{
    try {
        action();
    } catch (const sim::InputError& error) {
        return error.what();
    }
    return {};
}

inline QByteArray readFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The rows of a plain CSV file in tests/data, each keyed by the header.
inline QList<QHash<QString, QString>> readTable(const QString& name)
{
    QStringList lines = QString(readFile(HEADROOM_TEST_DATA "/" + name)).remove('\r').split('\n', Qt::SkipEmptyParts);
    const QStringList header = lines.takeFirst().split(',');
    QList<QHash<QString, QString>> rows;
    for (const QString& line : lines) {
        const QStringList cells = line.split(',');
        auto& row = rows.emplace_back();
        for (qsizetype column = 0; column < header.size(); ++column) {
            row[header[column]] = cells.value(column);
        }
    }
    return rows;
}

} // namespace testing

/// Within `share` of the expected value. NaN fails.
#define VERIFY_NEAR(actual, expected, share)                                                                           \
    QVERIFY2(                                                                                                          \
        std::abs((actual) - (expected)) <= (share) * std::abs(expected),                                               \
        qPrintable(QString("%1, but expected %2").arg(1.0 * (actual), 0, 'g', 12).arg(1.0 * (expected), 0, 'g', 12)))

namespace testing {

inline bool verifyContains(const QString& whole, const QString& part, const char* file, int line)
{
    return QTest::qVerify(whole.contains(part), "whole.contains(part)",
                          qPrintable(QString("\"%1\" lacks \"%2\"").arg(whole, part)), file, line);
}

} // namespace testing

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        if (!testing::verifyContains(text, part, __FILE__, __LINE__)) {                                                \
            return;                                                                                                    \
        }                                                                                                              \
    } while (false)
