#include "sim/kv_cache.h"
#include "sim/model/config.h"
#include "sim/model/tensors.h"
#include "tests/support/checks.h"

class ConfigTest : public QObject {
    Q_OBJECT

private slots:
    void catalogueHasThePublishedSizes()
    {
        const auto rows = testing::readTable("model-sizes.csv");
        QCOMPARE(rows.size(), std::ssize(sim::models()));
        for (const auto& row : rows) {
            const sim::Model* model = sim::findModel(row["name"].toStdString());
            QVERIFY2(model != nullptr, qPrintable(row["name"]));
            const sim::Encoder encoder = model->encoder.value_or(sim::Encoder{});
            QCOMPARE(sim::parameterCount(*model), row["parameters"].toLongLong());
            QCOMPARE(sim::parameterCount(*model) + encoder.split + encoder.copied,
                     row["parameters_with_vision"].toLongLong());
            QCOMPARE(sim::kvBytesPerLayerToken({.model = *model}) * sim::real(model->kvLayers()),
                     row["kv_bytes_per_token_fp16"].toDouble());
            QCOMPARE(model->kvLayers(), row["kv_layers"].toLongLong());
            QCOMPARE(model->slidingLayers, row["sliding_layers"].toLongLong());
            QCOMPARE(model->window, row["sliding_window"].toLongLong());
        }
    }
};

QTEST_APPLESS_MAIN(ConfigTest)
#include "config_test.moc"
