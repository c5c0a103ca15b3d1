#pragma once

#include "ui/lab/budget_tab.h"

namespace ui {

/// Weights, runtime and KV cache in inference.
class MemoryTab : public BudgetTab {
    Q_OBJECT

public:
    MemoryTab(app::LabSession& session, Banner* banner);

protected:
    [[nodiscard]] std::string summary() const override;
    [[nodiscard]] sim::Verdict verdict() const override;
    [[nodiscard]] std::vector<Working> workings() const override;
    [[nodiscard]] int partMovedBy(sim::FieldId slider) const override;
};

} // namespace ui
