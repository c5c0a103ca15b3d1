#include "tests/fit/fit.h"

#include <unsupported/Eigen/LevenbergMarquardt>

#include <stdexcept>

namespace fit {
namespace {

/// Log errors beyond this count by their size, not their square, so that a few odd rows cannot steer the fit.
constexpr double kOutlierScale = 0.1;
/// Moving a constant by a factor of e costs as much as one row that is 3% off. It only keeps a constant that the
/// rows hardly bear on from drifting to zero.
constexpr double kPullToStart = 0.03;
constexpr int kUnknowns = static_cast<int>(kConstants.size());

/// The unknowns are logarithms of each constant over its start, which keeps the constants positive.
sim::SpeedConstants toConstants(const Eigen::VectorXd& unknowns)
{
    sim::SpeedConstants constants;
    for (int index = 0; index < kUnknowns; ++index) {
        constants.*kConstants[index].member = kConstants[index].start * std::exp(unknowns[index]);
    }
    return constants;
}

/// The residual whose square is the soft L1 loss of an error.
double softened(double error)
{
    return error * std::sqrt(2 / (1 + std::hypot(1.0, error / kOutlierScale)));
}

class Residuals : public Eigen::DenseFunctor<double> {
public:
    explicit Residuals(const std::vector<Benchmark>& benchmarks)
        : DenseFunctor(kUnknowns, static_cast<int>(benchmarks.size()) + kUnknowns), m_benchmarks(&benchmarks)
    {
    }

    int operator()(const Eigen::VectorXd& unknowns, Eigen::VectorXd& residuals) const
    {
        const sim::SpeedConstants constants = toConstants(unknowns);
        Eigen::Index row = 0;
        for (const Benchmark& benchmark : *m_benchmarks) {
            residuals[row++] = softened(std::log(benchmark.ratio(constants)));
        }
        residuals.tail(kUnknowns) = kPullToStart * unknowns;
        return 0;
    }

private:
    const std::vector<Benchmark>* m_benchmarks;
};

} // namespace

sim::SpeedConstants fitConstants(const std::vector<Benchmark>& benchmarks)
{
    Eigen::NumericalDiff<Residuals> problem{Residuals(benchmarks)};
    Eigen::LevenbergMarquardt<Eigen::NumericalDiff<Residuals>> solver(problem);
    solver.setFtol(1e-6);
    solver.setMaxfev(4000);
    solver.setFactor(1); // A short first step: the unknowns are logarithms.
    Eigen::VectorXd unknowns = Eigen::VectorXd::Zero(kUnknowns);
    solver.minimize(unknowns);
    if (solver.info() != Eigen::Success) {
        throw std::runtime_error("the fit did not converge");
    }
    return toConstants(unknowns);
}

} // namespace fit
