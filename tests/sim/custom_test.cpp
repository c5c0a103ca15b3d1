#include "sim/custom_gpu.h"
#include "sim/memory.h"
#include "sim/model/config.h"
#include "sim/model/custom.h"
#include "sim/model/tensors.h"
#include "tests/support/checks.h"

class CustomTest : public QObject {
    Q_OBJECT

private slots:
    void startsAsLlama()
    {
        const sim::Model model = sim::customModel({});
        QCOMPARE(model.name, "Custom model");
        QCOMPARE(sim::parameterCount(model), 8'030'261'248);
        QCOMPARE(model.context, 131'072);
    }

    void makesMixtralFromItsSizes()
    {
        const sim::Model model =
            sim::customModel({{"name", " Mine "}, {"vocabulary", "32,000"}, {"context", "32k"}, {"experts", "8"}});
        QCOMPARE(sim::parameterCount(model), 46'702'792'704);
        QCOMPARE(model.experts.perToken, 2);
        QCOMPARE(model.slidingLayers, 0);
        QVERIFY(sim::parseConfig(sim::configText(model), "Mine") == model);
    }

    void namesTheModelFieldAtFault()
    {
        const auto refusal = [](const sim::FormValues& values) {
            return testing::refusal([&] { sim::customModel(values); });
        };
        for (const sim::FormField& field : std::span(sim::kCustomModelFields).subspan(1)) {
            for (const char* bad : {"", "-1", "1.5", "many", "99999999999999999999"}) {
                sim::FormValues values{{"experts", "8"}};
                values[field.key] = bad;
                VERIFY_CONTAINS(refusal(values), field.label);
            }
        }
        VERIFY_CONTAINS(refusal({{"name", "  "}}), "Name");
        VERIFY_CONTAINS(refusal({{"layers", "0"}}), "Layers");
        VERIFY_CONTAINS(refusal({{"kv_heads", "7"}}), "KV heads: 7 does not divide the 32");
        VERIFY_CONTAINS(refusal({{"experts", "4"}, {"experts_per_token", "5"}}), "from 1 to 4");
        VERIFY_CONTAINS(refusal({{"depth", "4"}}), "\"depth\" is not one of");
        QCOMPARE(refusal({{"experts_per_token", ""}}), "");
    }

    void convertsAGpusUnits()
    {
        const sim::Gpu gpu =
            sim::customGpu({{"memory_gib", "24"}, {"bandwidth_gb_s", "1008"}, {"fp8_tflops", "330.5"}});
        QCOMPARE(gpu.memory, 25'769'803'776.0);
        QCOMPARE(gpu.bandwidth, 1.008e12);
        QCOMPARE(gpu.fp16Flops, 3.12e14);
        QCOMPARE(gpu.fp8Flops, 3.305e14);
        QCOMPARE(gpu.link, 3e11);
        QVERIFY(gpu.supports(sim::Precision::Fp8) && !gpu.supports(sim::Precision::Nvfp4));
        VERIFY_NEAR(sim::budget({.gpu = gpu}).capacity, 23.54 * sim::kGib, 1e-9);
    }

    void aGpusValuesGiveItBack()
    {
        for (sim::Gpu gpu : sim::gpus()) {
            gpu.id = sim::kCustomGpuId;
            QVERIFY2(sim::customGpu(sim::formValues(gpu)) == gpu, gpu.name.c_str());
        }
    }

    void namesTheGpuFieldAtFault()
    {
        const auto refusal = [](const char* key, const char* value) {
            return testing::refusal([&] { sim::customGpu({{key, value}}); });
        };
        for (const sim::FormField& field : std::span(sim::kCustomGpuFields).subspan(1)) {
            for (const char* bad : {"", "-1", "1,5", "nan", "inf", "1e30", "1e-300", "8 GB"}) {
                VERIFY_CONTAINS(refusal(field.key, bad), field.label);
            }
        }
        VERIFY_CONTAINS(refusal("memory_gib", "0.4"), "Memory, GiB");
        VERIFY_CONTAINS(refusal("fp16_tflops", "0"), "FP16");
    }
};

QTEST_APPLESS_MAIN(CustomTest)
#include "custom_test.moc"
