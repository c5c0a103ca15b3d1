#include "app/drills/calculation.h"
#include "sim/rules_of_thumb.h"

#include <numbers>

namespace app {
namespace {

using sim::Count;
using sim::formatCount;
using sim::real;

Drawn tokenTime(Dice& dice)
{
    const Count tokens = dice.oneOf({41, 51, 81, 101, 121});
    const Count first = 100 * dice.between(6, 20);
    const Count latency = first + (tokens - 1) * dice.between(15, 60);
    const Count prompt = 100 * dice.between(10, 40);
    const double key = sim::timePerOutputToken(real(latency), real(first), tokens);
    return Calculation{
        fmt::format("A request has a prompt of {} tokens. Its first output token arrives {} ms after it is sent, and "
                    "the last of its {} output tokens arrives {} ms after it is sent. What is its time per output "
                    "token, once streaming has begun?",
                    formatCount(prompt), formatCount(first), tokens, formatCount(latency)),
        {1, " ms"},
        key,
        fmt::format("({} − {}) ms ÷ ({} − 1)", formatCount(latency), formatCount(first), tokens),
        {{"with-first-token", real(latency) / real(tokens),
          "This spreads the wait for the first token over the stream."},
         {"wait-added", real(latency + first) / real(tokens), "This adds the wait, which the latency already holds."},
         {"wait-twice", real(latency - 2 * first) / real(tokens - 1),
          "This takes the wait out twice, once as queueing and once as prefill. It holds both."},
         {"wait-alone", real(first) / real(tokens),
          "This divides the wait for the first token, not the time after it."},
         {"all-tokens", real(latency) / real(tokens + prompt), "This divides by the prompt's tokens too."},
         {"speed", 1000 / key, "This is the stream's tokens a second, which is the reciprocal."}}};
}

Drawn errorBudget(Dice& dice)
{
    const double percent = dice.oneOf({99.0, 99.5, 99.8, 99.9, 99.95});
    const Count daily = 100'000 * dice.oneOf({2, 4, 6, 10, 20});
    const Count day = dice.oneOf({6, 10, 12, 18, 20});
    const double budget = std::round(sim::errorBudget(real(30 * daily), percent / 100));
    const double failed = budget * real(dice.between(2, 7)) / 10;
    return Calculation{
        fmt::format("A service takes {} requests a day. Its objective is that {}% succeed in each fixed period of 30 "
                    "days. After {} days of a period, {} have failed. How many more may fail in this period?",
                    formatCount(daily), percent, day, sim::formatNumber(failed)),
        kWhole,
        budget - failed,
        fmt::format("30 × {} × {}% − {}", formatCount(daily), sim::formatPlain(100 - percent),
                    sim::formatNumber(failed)),
        {{"whole-budget", budget, "This is the whole budget, before what has been spent."},
         {"days-left", budget * real(30 - day) / 30, "This is the share of the days left, whatever has been spent."},
         {"days-so-far", budget * real(day) / 30 - failed, "This is what is left of the budget for the days so far."},
         {"one-day", budget / 30, "This is one day's share of the budget."},
         {"added", budget + failed, "This adds the failures to the budget."},
         {"lost-a-nine", 10 * budget - failed, "This slips a decimal place in the share that may fail."}}};
}

Drawn perplexity(Dice& dice)
{
    const Count words = 1000 * dice.between(3, 30);
    const Count tokens = words * dice.oneOf({125, 130, 140}) / 100;
    const double loss = real(dice.between(14, 32)) / 10;
    const double nats = loss * real(tokens);
    return Calculation{fmt::format("A test set has {} words, which become {} scored tokens. A model's negative "
                                   "log-likelihood over it sums to {} nats. What is its token-level perplexity?",
                                   formatCount(words), formatCount(tokens), sim::formatNumber(nats)),
                       kBare,
                       sim::perplexity(nats, real(tokens)),
                       fmt::format("exp({} ÷ {})", sim::formatNumber(nats), formatCount(tokens)),
                       {{"loss", loss, "This is the mean loss. Perplexity is its exponential."},
                        {"base-2", std::exp2(loss), "This raises 2 to the loss, which suits a loss in bits, not nats."},
                        {"bits", loss / std::numbers::ln2, "This is the loss in bits a token."},
                        {"base-10", std::pow(10, loss), "This raises 10 to the loss. Nats are natural logarithms."},
                        {"bits-as-nats", std::exp(loss / std::numbers::ln2),
                         "This converts the loss to bits, and then still uses base e."},
                        {"words", sim::perplexity(nats, real(words)),
                         "This divides by the words, which gives the word-level perplexity."}}};
}

Drawn temperature(Dice& dice)
{
    const double heat = dice.oneOf({0.5, 2.0, 2.5, 4.0});
    const double last = real(dice.between(1, 4)) / 2;
    const double second = last + real(dice.between(1, 3)) / 2;
    const std::array logits{second + real(dice.between(1, 4)) / 2, second, last};
    return Calculation{
        fmt::format("After top-k filtering, three tokens are left, with logits of {:.1f}, {:.1f} and {:.1f}. They are "
                    "sampled at a temperature of {:.1f}. What is the probability of the likeliest one?",
                    logits[0], second, last, heat),
        kInPercent,
        sim::softmaxOfFirst(logits, heat),
        fmt::format("exp({0}) ÷ (exp({0}) + exp({1}) + exp({2}))", sim::formatPlain(logits[0] / heat),
                    sim::formatPlain(second / heat), sim::formatPlain(last / heat)),
        {{"no-temperature", sim::softmaxOfFirst(logits, 1), "This leaves out the temperature."},
         {"multiplied", sim::softmaxOfFirst(logits, 1 / heat),
          "This multiplies the logits by the temperature. It divides them."},
         {"no-exponential", logits[0] / (logits[0] + second + last),
          "This takes the logit's share of the sum, with no exponential."},
         {"after-softmax", sim::softmaxOfFirst(logits, 1) / heat,
          "This divides the probability by the temperature, so the three no longer sum to 1."},
         {"uniform", 1.0 / 3, "This treats the three alike. Top-k keeps their relative odds."},
         {"greedy", 1, "This is greedy decoding, the limit as the temperature nears 0."}},
        1};
}

Drawn f1(Dice& dice)
{
    const double found = real(10 * dice.between(3, 12));
    const double falseAlarms = real(10 * dice.between(1, 20));
    const double missed = real(10 * dice.between(1, 20));
    const double passed = real(100 * dice.between(8, 30));
    const double precision = found / (found + falseAlarms);
    const double recall = found / (found + missed);
    return Calculation{
        fmt::format("A safety classifier flags {} harmful prompts and {} harmless ones. It passes {} harmful prompts "
                    "and {} harmless ones. What is its F1 score on the harmful class?",
                    found, falseAlarms, missed, sim::formatNumber(passed)),
        kInPercent,
        sim::f1Score(found, falseAlarms, missed),
        fmt::format("2 × {0} ÷ (2 × {0} + {1} + {2})", found, falseAlarms, missed),
        {{"precision", precision, "This is the precision, which ignores the harmful prompts that were passed."},
         {"recall", recall, "This is the recall, which ignores the harmless prompts that were flagged."},
         {"mean", (precision + recall) / 2, "This is the plain mean of precision and recall. F1 is the harmonic mean."},
         {"accuracy", (found + passed) / (found + falseAlarms + missed + passed),
          "This is the accuracy, which the many harmless prompts inflate."},
         {"no-two", precision * recall / (precision + recall), "This leaves out the harmonic mean's factor of 2."},
         {"product", precision * recall, "This is precision times recall."}}};
}

} // namespace

std::vector<Drill> metricDrills()
{
    return {
        {"drill-time-per-token", "9.1", "Time per output token",
         "(latency − time to first token) ÷ (output tokens − 1)",
         "The first token's wait holds the queue and the prefill. Taking it out leaves the pace of decoding alone.",
         "Dividing the whole latency by the tokens.",
         "https://github.com/bentoml/llm-inference-handbook/blob/65b6a284c570/docs/llm-inference-basics/"
         "llm-inference-metrics.md#L42-L47",
         tokenTime},
        {"drill-error-budget", "9.5", "The error budget", "requests in the period × (1 − objective) − failures so far",
         "An objective below 100% leaves a budget of failures for the whole period, to be spent on releases and "
         "faults.",
         "Going by the days left, not by the failures so far.",
         "https://github.com/slok/sloth/blob/0e395d81513f/internal/plugin/slo/core/metadata_rules_v1/"
         "plugin.go#L80-L113",
         errorBudget},
        {"drill-perplexity", "6.1", "Perplexity", "exp(summed negative log-likelihood in nats ÷ tokens)",
         "Perplexity is the exponential of the mean loss. It depends on how the text is cut, so it compares only "
         "models that share a tokenizer.",
         "Mixing nats with bits, or words with tokens.",
         "https://github.com/huggingface/evaluate/blob/a7dd338386a4/metrics/perplexity/README.md#L15", perplexity},
        {"drill-temperature", "1.5", "Temperature", "exp(logit ÷ T) ÷ the sum of the same over all candidates",
         "Temperature divides the logits before the softmax. Below 1 it sharpens the distribution, and above 1 it "
         "flattens it. The order never changes.",
         "Applying the temperature the wrong way round, or after the softmax.",
         "https://github.com/stas00/ml-engineering/blob/744d01e18b79/inference/README.md#L198-L219", temperature},
        {"drill-f1", "5.3", "The F1 score",
         "2 × true positives ÷ (2 × true positives + false positives + false negatives)",
         "F1 is the harmonic mean of precision and recall, so it lies nearer the lower one. True negatives play no "
         "part.",
         "Reporting accuracy on a rare class.",
         "https://github.com/huggingface/evaluate/blob/a7dd338386a4/metrics/f1/README.md#L23-L24", f1},
    };
}

} // namespace app
