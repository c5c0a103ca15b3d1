#pragma once

#include "app/measure/local_gpus.h"
#include "app/measure/measurer.h"
#include "sim/measure/experiment.h"
#include "ui/lab/lab_tab.h"

class QButtonGroup;
class QComboBox;
class QProgressBar;
class QPushButton;

namespace ui {

class Banner;
class Label;
class ReportView;

/// Experiments with real kernels, at the shapes of the lab's scenario.
class MeasureTab : public LabTab {
    Q_OBJECT

public:
    MeasureTab(app::LabSession& session, const app::LocalGpus& gpus, Banner* banner);

    [[nodiscard]] sim::Experiment experiment() const { return m_experiment; }
    [[nodiscard]] const std::optional<sim::Report>& report() const { return m_report; }

    [[nodiscard]] Picture picture() const override;
    [[nodiscard]] app::Table figures() const override;

    void start(sim::Experiment experiment);
    /// `origin` says what was measured, or where the report came from.
    void showReport(const sim::Report& report, const QString& origin);
    /// Stops any run, and forgets the result.
    void clear();

signals:
    void openRequested();

protected:
    void refresh() override;

private:
    QLayout* makeExperimentButtons();
    void listDevices(const app::LocalGpus& gpus);
    void onFailed(const app::MeasureFailure& failure);
    void askWhereToSave();

    app::Measurer m_measurer;
    sim::Experiment m_experiment = sim::Experiment::WeightPrecision;
    std::optional<sim::Report> m_report;
    QString m_origin;

    Banner* m_banner;
    QButtonGroup* m_experiments;
    Label* m_question;
    Label* m_plan;
    QProgressBar* m_progress;
    ReportView* m_results;
    Label* m_placeholder;
    QComboBox* m_device;
    QPushButton* m_useCpu;
    QPushButton* m_save;
    QPushButton* m_start;
    QPushButton* m_cancel;
};

} // namespace ui
