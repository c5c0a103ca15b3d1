#include "app/study/readiness.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace app {
namespace {

// What is assumed before any answer, as shares of the score: a mean, or a standard deviation.
constexpr double kLevel = 0.6;
constexpr double kLevelSpread = 0.5;
constexpr double kDomainSpread = 0.14;
constexpr double kEase = 0.08;
constexpr double kEaseSpread = 0.04;
constexpr double kSteepTrend = 1e-3; ///< For each new question.
constexpr double kUsualTrend = 2e-4;
constexpr double kTrendKept = 0.999; ///< From one new question to the next.
constexpr double kIdleDrift = 1e-3;  ///< For each day without a new question.
constexpr double kMostIdleDrift = 0.1;
constexpr double kAnswerVariance = 0.21;
constexpr double kZ80 = 1.2816;

template <typename Vector>
double dot(const Vector& left, const Vector& right)
{
    return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

/// The level moves on by the trend, and the trend fades.
void moveOn(double& level, double& trend)
{
    level += trend;
    trend *= kTrendKept;
}

} // namespace

ReadinessFilter::Covariance::Covariance(double trendSpread) : m_trendSpread(trendSpread)
{
    const std::array spreads{kLevelSpread, trendSpread, kEaseSpread, kDomainSpread};
    for (std::size_t part = 0; part < kParts; ++part) {
        m_rows[part][part] = std::pow(spreads.at(std::min<std::size_t>(part, FirstDomain)), 2);
    }
}

ReadinessFilter::Vector ReadinessFilter::Covariance::times(const Vector& weights) const
{
    Vector result{};
    // The matrix is symmetric, and an answer has three weights at most.
    for (std::size_t row = 0; row < kParts; ++row) {
        if (const double weight = weights[row]; weight != 0) {
            std::ranges::transform(result, m_rows[row], result.begin(),
                                   [&](double sum, double each) { return sum + weight * each; });
        }
    }
    return result;
}

void ReadinessFilter::Covariance::advance(double idleVariance)
{
    for (Vector& row : m_rows) {
        moveOn(row[Level], row[Trend]);
    }
    for (std::size_t part = 0; part < kParts; ++part) {
        moveOn(m_rows[Level][part], m_rows[Trend][part]);
    }
    m_rows[Trend][Trend] += (1 - kTrendKept * kTrendKept) * m_trendSpread * m_trendSpread;
    m_rows[Level][Level] += idleVariance;
}

// Joseph's form, which holds for any gain.
void ReadinessFilter::Covariance::learn(const Vector& seen, const Vector& gain)
{
    const Vector shared = times(seen);
    const double variance = dot(seen, shared) + kAnswerVariance;
    for (std::size_t row = 0; row < kParts; ++row) {
        const double ofGain = variance * gain[row] - shared[row];
        const double ofShared = gain[row];
        for (std::size_t column = 0; column <= row; ++column) {
            m_rows[row][column] += ofGain * gain[column] - ofShared * shared[column];
            m_rows[column][row] = m_rows[row][column];
        }
    }
}

ReadinessFilter::ReadinessFilter() : m_mean{kLevel, 0, kEase}, m_forGain(kSteepTrend), m_forError(kUsualTrend) {}

double ReadinessFilter::idleVariance(QDate day) const
{
    return std::pow(std::clamp(kIdleDrift * static_cast<double>(m_lastDay.daysTo(day)), 0.0, kMostIdleDrift), 2);
}

void ReadinessFilter::add(const Domain& domain, int ease, bool correct, QDate day)
{
    moveOn(m_mean[Level], m_mean[Trend]);
    m_forGain.advance(idleVariance(day));
    m_forError.advance(idleVariance(day));

    Vector seen{1, 0, static_cast<double>(ease)};
    seen.at(FirstDomain + indexOf(domain)) = 1;
    Vector gain = m_forGain.times(seen);
    const double variance = dot(seen, gain) + kAnswerVariance;
    const double surprise = (correct ? 1 : 0) - dot(seen, m_mean);
    for (std::size_t part = 0; part < kParts; ++part) {
        gain[part] /= variance;
        m_mean[part] += gain[part] * surprise;
    }
    m_forGain.learn(seen, gain);
    m_forError.learn(seen, gain);
    ++m_answers.at(indexOf(domain));
    m_lastDay = day;
}

std::optional<Readiness> ReadinessFilter::readiness(QDate today) const
{
    Vector weights{1};
    double covered = 0;
    double spread = 0; // Of one answer, within its domain.
    for (const Domain& domain : kDomains) {
        weights.at(FirstDomain + indexOf(domain)) = domain.weight;
        spread += domain.weight * scoreIn(domain) * (1 - scoreIn(domain));
        covered += answersIn(domain) >= 2 ? domain.weight : 0;
    }
    if (answers() < kFewestAnswers || covered < 0.799) {
        return std::nullopt;
    }
    // Wilson's interval, for the number of plain answers that would give the filter's variance.
    const double score = std::clamp(dot(weights, m_mean), 0.0, 1.0);
    const double slack =
        kZ80 * kZ80 * (dot(weights, m_forError.times(weights)) + idleVariance(today)) / kAnswerVariance;
    const double middle = (score + slack / 2) / (1 + slack);
    const double half = std::sqrt(slack * (spread + slack / 4)) / (1 + slack);
    return Readiness{score, std::clamp(middle - half, 0.0, score), std::clamp(middle + half, score, 1.0)};
}

double ReadinessFilter::scoreIn(const Domain& domain) const
{
    return std::clamp(m_mean[Level] + m_mean.at(FirstDomain + indexOf(domain)), 0.0, 1.0);
}

int ReadinessFilter::answers() const
{
    return std::ranges::fold_left(m_answers, 0, std::plus());
}

const Domain* ReadinessFilter::weakest() const
{
    const Domain* found = nullptr;
    for (const Domain& domain : kDomains) {
        if (answersIn(domain) >= 2 && (found == nullptr || scoreIn(domain) < scoreIn(*found))) {
            found = &domain;
        }
    }
    return found;
}

} // namespace app
