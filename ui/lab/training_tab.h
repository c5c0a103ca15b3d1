#pragma once

#include "ui/lab/budget_tab.h"

namespace ui {

/// Weights, gradients, optimizer state and activations in training.
class TrainingTab : public BudgetTab {
    Q_OBJECT

public:
    TrainingTab(app::LabSession& session, Banner* banner);

protected:
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] sim::Verdict verdict() const override;
    [[nodiscard]] std::vector<Working> workings() const override;
    [[nodiscard]] int partMovedBy(sim::FieldId slider) const override;
};

} // namespace ui
