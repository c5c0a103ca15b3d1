#pragma once

#include "app/study/study_record.h"

#include <functional>

namespace app {

struct ChartPoint {
    std::string label;
    std::string figure;
    double x = 0;
    double value = 0;
    double low = 0;
    double high = 0;
    /// The questions that it stands for. The record must not have changed since.
    std::function<Entries()> practice;

    [[nodiscard]] std::string text() const { return label + ": " + figure; }
};

struct ProgressChart {
    std::string title;
    std::string caption;
    std::string onClick; ///< What picking a point does.
    std::string whenEmpty;
    std::string unit;
    double most = 1;
    std::optional<double> target;
    std::vector<ChartPoint> points;
    std::size_t leading = 0; ///< The point to name until another is pointed at.
};

/// Readiness, mock exams, reviews coming due, domains, pace and traps, in that order.
std::vector<ProgressChart> progressCharts(const StudyRecord& record, QDate today);

} // namespace app
