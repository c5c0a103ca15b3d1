#include "sim/kv_cache.h"
#include "sim/memory.h"
#include "sim/model/config.h"
#include "sim/model/tensors.h"
#include "tests/support/checks.h"

#include <nlohmann/json.hpp>

namespace {

/// A catalogue model's config with `changes` merged in; null removes a key.
sim::Model changed(const QString& name, const QString& changes)
{
    nlohmann::json config = nlohmann::json::parse(sim::configText(*sim::findModel(name.toStdString())));
    config.merge_patch(nlohmann::json::parse(QString("{" + changes + "}").replace('\'', '"').toStdString()));
    return sim::parseConfig(config.dump(), "changed");
}

QString refusalOf(const std::string& text)
{
    return testing::refusal([&] { sim::parseConfig(text, "bad"); });
}

} // namespace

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

    // scripts/check_models.py wrote the file, with the sizes that Transformers gives.
    void variedConfigsAgreeWithTransformers()
    {
        const QList<QByteArray> lines =
            testing::readFile(HEADROOM_TEST_DATA "/varied-configs.jsonl").trimmed().split('\n');
        QVERIFY(lines.size() > 100);
        for (const QByteArray& line : lines) {
            const nlohmann::json row = nlohmann::json::parse(line.toStdString());
            const sim::Model model = sim::readConfig(row["config"], "varied");
            const sim::Budget budget = sim::budget({.model = model, .seq = 65'536});
            QVERIFY2(sim::parameterCount(model) == row["parameters"].get<sim::Count>(), line);
            QVERIFY2(budget.kvPerToken == row["kv_bytes_per_token"].get<double>(), line);
            QVERIFY2(row["kv_bytes"].is_null() || budget.kv == row["kv_bytes"].get<double>(), line);
        }
    }

    void configTextReadsBackEqual()
    {
        for (const sim::Model& model : sim::models()) {
            QVERIFY2(sim::parseConfig(sim::configText(model), model.name) == model, model.name.c_str());
        }
    }

    void tellsHowLayersAreBuilt()
    {
        QCOMPARE(sim::findModel("Llama-2-7B")->allReducesPerLayer(), 2);
        QCOMPARE(sim::findModel("GPT-J-6B")->allReducesPerLayer(), 1);
        QCOMPARE(sim::findModel("Falcon-180B")->allReducesPerLayer(), 1);
        QCOMPARE(changed("Falcon-7B", "'parallel_attn': false").allReducesPerLayer(), 2);
        QCOMPARE(sim::findModel("Nemotron-H-56B")->allReducesPerLayer(), 1);
        QCOMPARE(changed("Falcon-7B", "'num_kv_heads': null").kvHeads, 1);
        QCOMPARE(changed("Nemotron-H-56B", "'attention_head_dim': 64").headSize, 64);
        // Layers 2, 4, ... 26 of 27, as the engines build them.
        QCOMPARE(changed("DeepSeek-V2-Lite", "'moe_layer_freq': 2").experts.layers, 13);
    }

    void readsTheTextModelOfANestedConfig()
    {
        const sim::Model model = sim::parseConfig(R"({"model_type": "mistral3",
            "text_config": {"model_type": "mistral", "num_hidden_layers": 40, "hidden_size": 5120, "head_dim": 128,
                "num_attention_heads": 32, "num_key_value_heads": 8, "intermediate_size": 32768, "vocab_size": 131072},
            "vision_config": {"num_hidden_layers": 24}})",
                                                  "nested");
        const sim::Scenario scenario{.model = model};
        QCOMPARE(sim::budget(scenario).kvPerToken, 40 * 2 * 8 * 128 * 2);
        VERIFY_CONTAINS(sim::memoryWarnings(scenario, sim::budget(scenario)).at(0).c_str(), "Only the text model");
    }

    void readsPythonsInfinity()
    {
        std::string text = sim::configText(*sim::findModel("Nemotron-H-56B"));
        text.insert(1, R"("time_step_limit": [0.0, Infinity],)");
        const sim::Model model = sim::parseConfig(text, "");
        QCOMPARE(sim::parameterCount(model), 56'324'350'464);
        QVERIFY(sim::parseConfig(sim::configText(model), "") == model);
    }

    void pythonsConstantsAreNoSizeAndTextIsLeftAlone()
    {
        for (const std::string word : {"NaN", "Infinity", "-Infinity"}) {
            const std::string text = R"({"model_type": "llama", "num_hidden_layers": )" + word + "}";
            VERIFY_CONTAINS(testing::refusal([&] { sim::parseConfig(text, ""); }),
                            "\"num_hidden_layers\" is not a number");
        }
        VERIFY_CONTAINS(testing::refusal([] { sim::parseConfig("{\"a\": \"\\\"\", \"model_type\": \"NaNo\"}", ""); }),
                        "NaNo");
        VERIFY_CONTAINS(testing::refusal([] { sim::parseConfig("[NaN, NaN, NaN, x\n\n\n\n]", ""); }),
                        "line 1 is not valid");
    }

    void readsQuantizedFormats_data()
    {
        using enum sim::Precision;
        using enum sim::Quantized;
        QTest::addColumn<QString>("quantization");
        QTest::addColumn<sim::StoredFormat>("format");
        const auto row = [](const char* quantization, sim::StoredFormat format) {
            QTest::newRow(quantization) << quantization << format;
        };
        row("'quant_method': 'awq', 'bits': 4, 'group_size': 128", {Int4, 4 + 20.0 / 128});
        row("'quant_method': 'gptq', 'bits': 4, 'group_size': 32", {Int4, 4.5});
        row("'quant_method': 'gptq', 'bits': 8, 'group_size': -1", {Int8, 8});
        row("'quant_method': 'fp8', 'weight_block_size': [128, 128]", {Fp8, 8 + 32.0 / 16'384});
        row("'quant_method': 'fp8', 'ignored_layers': ['lm_head', 'model.layers.3.mlp.gate']", {Fp8, 8});
        row("'quant_algo': 'NVFP4', 'ignore': ['*self_attn*']", {Nvfp4, 4.5, AllButAttention});
        row("'quant_method': 'mxfp4'", {Mxfp4, 4.25, ExpertsOnly});
        row("'load_in_4bit': true, 'bnb_4bit_use_double_quant': true", {Int4, 4.127});
        row("'quant_method': 'compressed-tensors', 'config_groups': {'group_0': {'weights': {'num_bits': 8, "
            "'strategy': 'channel'}}}",
            {Int8, 8});
    }

    void readsQuantizedFormats()
    {
        QFETCH(QString, quantization);
        QFETCH(sim::StoredFormat, format);
        sim::Scenario scenario;
        scenario.setModel(changed("Mixtral-8x7B", "'quantization_config': {" + quantization + "}"));
        QVERIFY(scenario.model.stored == format);
        QCOMPARE(scenario.weights, format.precision);
    }

    void refusesWhatIsNotAConfig()
    {
        VERIFY_CONTAINS(refusalOf(""), "empty");
        VERIFY_CONTAINS(refusalOf("{\n\"model_type\": \"lla"), "cut short at line 2");
        VERIFY_CONTAINS(refusalOf("layers = 32"), "line 1 is not valid JSON");
        VERIFY_CONTAINS(refusalOf(R"({"hidden_size": 1e999})"), "too large");
        VERIFY_CONTAINS(refusalOf(std::string(100'000, '[')), "nested");
        for (const char* text : {"{}", "[1]", "7", "null", R"({"name": "a package"})"}) {
            VERIFY_CONTAINS(refusalOf(text), "not a Hugging Face model config");
        }
    }

    void refusesByName_data()
    {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("changes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* model, const char* changes, const char* message) {
            QTest::newRow(changes) << model << changes << message;
        };
        row("Llama-2-7B", "'model_type': 'jamba'", "\"jamba\", a family");
        row("Llama-2-7B", "'architectures': ['LlamaForSequenceClassification']", "LlamaForSequenceClassification");
        row("Llama-2-7B", "'num_hidden_layers': 0", "num_hidden_layers");
        row("Llama-2-7B", "'hidden_size': -4096", "hidden_size");
        row("Llama-2-7B", "'hidden_size': 4097", "multiple of the 32 heads");
        row("Llama-2-7B", "'vocab_size': 1e30", "vocab_size");
        row("Llama-2-7B", "'vocab_size': null", "\"vocab_size\" is missing");
        row("Llama-2-7B", "'intermediate_size': 1.5", "intermediate_size");
        row("Llama-2-7B", "'num_attention_heads': '32'", "not a number");
        row("Llama-2-7B", "'num_key_value_heads': 5", "must divide");
        row("Llama-2-7B", "'tie_word_embeddings': 'no'", "true or false");
        row("Llama-2-7B", "'per_layer_config': {'0': {'intermediate_size': 8}}", "per_layer_config");
        row("Llama-2-7B", "'quantization_config': {'quant_method': 'aqlm'}", "aqlm");
        row("Qwen3-4B-AWQ", "'quantization_config': {'bits': 3}", "quantization_config.bits");
        row("Qwen3-4B-AWQ", "'quantization_config': {'modules_to_not_convert': ['layers.0.mlp']}", "layers.0.mlp");
        row("Qwen3-4B-AWQ", "'quantization_config': {'lm_head': true}", "lm_head");
        row("Qwen3-32B-FP8", "'quantization_config': {'weight_block_size': [0, 128]}", "weight_block_size");
        row("Mixtral-8x7B", "'num_experts_per_tok': 9", "from 1 to 8");
        row("Mixtral-8x7B", "'num_local_experts': 1, 'num_experts_per_tok': null", "2 by default");
        row("Gemma-3-27B", "'text_config': {'num_hidden_layers': null}",
            "\"text_config.num_hidden_layers\" is missing");
        row("Gemma-3-27B", "'text_config': null", "\"text_config\" is missing");
        row("Gemma-3-27B", "'text_config': {'model_type': 'llama4_text'}", "llama4_text");
        row("Gemma-3-1B", "'use_bidirectional_attention': true", "use_bidirectional_attention");
        row("Gemma-3-1B", "'layer_types': ['full_attention']", "the model has 26");
        row("Gemma-3-1B", "'num_hidden_layers': 1, 'layer_types': ['chunked_attention']", "chunked_attention");
        row("GPT-2", "'add_cross_attention': true", "add_cross_attention");
        row("GPT-2", "'n_inner': 0", "n_inner");
        row("Falcon-40B", "'num_kv_heads': 7", "num_kv_heads");
        row("DeepSeek-V3", "'kv_lora_rank': 0", "kv_lora_rank");
        row("Nemotron-H-56B", "'hybrid_override_pattern': 'M*X'", "hybrid_override_pattern");
        row("Nemotron-H-56B", "'hybrid_override_pattern': 'M-M-'", "attention in at least one");
        row("Nemotron-H-56B", "'mamba_ssm_cache_dtype': 'int4'", "int4");
    }

    void refusesByName()
    {
        QFETCH(QString, model);
        QFETCH(QString, changes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(testing::refusal([&] { changed(model, changes); }), message);
    }

    void theLargestSizesDoNotOverflow()
    {
        const sim::Model model = changed(
            "DeepSeek-V3",
            "'num_hidden_layers': 1024, 'hidden_size': 131072, 'num_attention_heads': 2048, 'vocab_size': 4194304, "
            "'n_routed_experts': 8192, 'n_shared_experts': 64, 'moe_intermediate_size': 1048576, "
            "'first_k_dense_replace': 0, 'kv_lora_rank': 131072, 'q_lora_rank': 131072, 'v_head_dim': 4096");
        // The experts dwarf the rest.
        const double experts = 1024.0 * (8192 + 64) * 3 * 131'072 * 1'048'576;
        VERIFY_NEAR(sim::real(sim::parameterCount(model)), experts, 0.002);
        VERIFY_NEAR(sim::budget({.model = model}).weights, 2 * experts, 0.002);
    }

    void anyDamagedValueIsReadOrRefused()
    {
        const auto values = nlohmann::json::parse(R"([null, 0, -1, 1, 1e18, true, "", [], {}])");
        for (const sim::Model& model : sim::models()) {
            const nlohmann::json config = nlohmann::json::parse(sim::configText(model));
            for (const auto& item : config.items()) {
                nlohmann::json damaged = config;
                for (const nlohmann::json& value : values) {
                    damaged[item.key()] = value;
                    sim::Budget budget;
                    if (testing::refusal([&] {
                            budget = sim::budget({.model = sim::readConfig(damaged, "")});
                        }).isEmpty()) {
                        QVERIFY2(budget.weights > 0 && budget.kv > 0 && std::isfinite(budget.maxBatch),
                                 damaged.dump().c_str());
                    }
                }
            }
        }
    }
};

QTEST_APPLESS_MAIN(ConfigTest)
#include "config_test.moc"
