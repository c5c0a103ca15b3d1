#include "sim/probe/block_allocator.h"
#include "sim/probe/run.h"
#include "sim/probe/scaling.h"
#include "sim/probe/timing.h"
#include "tests/support/checks.h"

#include <QFloat16>

#include <numeric>
#include <set>

using sim::Count;
using enum sim::Precision;

namespace {

double real(sim::Half bits)
{
    return static_cast<float>(std::bit_cast<qfloat16>(bits));
}

/// Gives whatever it is told to, as a kernel's result.
class FixedWorkload : public sim::KernelWorkload {
public:
    explicit FixedWorkload(std::vector<float> values) : m_values(std::move(values)) {}
    [[nodiscard]] sim::Bytes footprint() const override { return 0; }
    std::vector<float> result(Count /*batch*/) override { return m_values; }
    double timeCall(Count /*batch*/) override { return 1; }
    double timeRead() override { return 1; }

private:
    std::vector<float> m_values;
};

} // namespace

/// The references that kernels are held to, checked here against the textbook's own sums.
class ProblemsTest : public QObject {
    Q_OBJECT

private slots:
    void halvesAgreeWithQt()
    {
        for (int bits = 0; bits <= 0xffff; ++bits) {
            const auto half = static_cast<sim::Half>(bits);
            if ((bits & 0x7c00) != 0x7c00) {
                QCOMPARE(double{sim::fromHalf(half)}, real(half));
                QCOMPARE(sim::toHalf(sim::fromHalf(half)), half);
            }
        }
    }

    void fp8IsE4m3()
    {
        // The landmarks of the OCP 8-bit floating point specification, and two ties.
        QCOMPARE(sim::fromFp8(0x7e), 448.F);
        QCOMPARE(sim::fromFp8(0x08), 1.F / 64);
        QCOMPARE(sim::fromFp8(0x81), -1.F / 512);
        QCOMPARE(sim::toFp8(1e6), 0x7e);
        QCOMPARE(sim::fromFp8(sim::toFp8(17)), 16.F);
        QCOMPARE(sim::fromFp8(sim::toFp8(19)), 20.F);
    }

    void gemvReferenceIsTheProduct()
    {
        const sim::GemvProblem problem =
            sim::makeGemvProblem({.precision = Int4, .batch = 2, .rows = 5, .cols = 200}, false);
        for (Count at = 0; at < 10; ++at) {
            double sum = 0;
            for (Count col = 0; col < 200; ++col) {
                sum += problem.codes[at % 5 * 256 + col] * real(problem.scales[at % 5 * 2 + col / 128]) *
                       real(problem.activations[at / 5 * 256 + col]);
            }
            VERIFY_NEAR(problem.expected[at], sum, 1e-9);
        }
        QVERIFY(std::ranges::all_of(problem.codes, [](int code) { return code >= -8 && code <= 7; }));
    }

    void eachBitHalvesTheRoundingError()
    {
        const auto error = [](sim::Precision precision) {
            return sim::makeGemvProblem({.precision = precision, .rows = 2000, .cols = 256}, false).quantizationError;
        };
        QCOMPARE(error(Fp16), 0.0);
        VERIFY_NEAR(error(Int4) / error(Int8), 16.0, 0.15);
    }

    void attentionReferenceIsASoftmaxOverEveryToken()
    {
        const sim::AttentionProblem problem = sim::makeAttentionProblem(
            {.kernel = &sim::kPagedKv, .heads = 4, .kvHeads = 2, .headSize = 64, .seq = 700, .block = 16});
        constexpr Count kHead = 3;
        double total = 0;
        double first = 0;
        for (const sim::Append& token : problem.appends) {
            const Count row = (token.source * 2 + 1) * 64;
            double score = 0;
            for (Count at = 0; at < 64; ++at) {
                score += real(problem.queries[kHead * 64 + at]) * real(problem.keys[row + at]) / 8;
            }
            total += std::exp(score);
            first += std::exp(score) * real(problem.values[row]);
        }
        QCOMPARE(problem.appends.size(), 700U);
        VERIFY_NEAR(problem.expected[kHead * 64], first / total, 1e-9);
    }

    void noSlotHasTwoOwners()
    {
        std::mt19937 random(3);
        sim::BlockAllocator allocator(200, 16, 7);
        std::set<Count> slotsTaken;
        for (int token = 0; token < 3000; ++token) {
            QVERIFY(slotsTaken.insert(allocator.append(static_cast<Count>(random() % 7))).second);
        }
        QVERIFY(*slotsTaken.rbegin() < 3200);
        QVERIFY(!std::ranges::is_sorted(allocator.table(0)));
        QVERIFY_THROWS_EXCEPTION(std::length_error, for (;;) { allocator.append(0); });
    }

    void aWrongResultGetsNoSpeed()
    {
        const std::vector<double> expected{3, 4};
        FixedWorkload close({3, 4.005F});
        VERIFY_NEAR(sim::checkedError(close, {}, expected), 1e-3, 1e-3);
        for (const float wrong : {4.02F, NAN}) {
            FixedWorkload workload({3, wrong});
            QVERIFY_THROWS_EXCEPTION(std::runtime_error, sim::measureWorkload(workload, expected, {}));
        }
    }

    void aLargeRequestIsScaledDownAndSaysHow()
    {
        sim::Request request{.shape = {.rows = 4096, .cols = 1024}, .precisions = {Fp16, Int4}, .batches = {1}};
        QCOMPARE(sim::scaleToFit(request, 8 * sim::kMib), "");
        QCOMPARE(sim::scaleToFit(request, 7 * sim::kMib),
                 "Scaled down from 4,096 rows to 3,072, to stay within half of the free memory.");
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, sim::scaleToFit(request, 1000));
    }

    void timesAreSummedUpByTheirMedian()
    {
        const sim::Summary summary = sim::summarize({5, 100, 3, 4, 2});
        QCOMPARE(summary.median, 4.0);
        QCOMPARE(summary.spread, 0.5);
    }
};

QTEST_APPLESS_MAIN(ProblemsTest)
#include "problems_test.moc"
