#pragma once

#include "ui/widgets/controls.h"

namespace ui {

/// A simulated result in words, at the top of a tab.
class VerdictView : public QWidget {
    Q_OBJECT

public:
    explicit VerdictView(const QString& tag = tr("Simulated"));

    void showVerdict(const sim::Verdict& verdict);

private:
    Label* m_headline;
    Label* m_detail;
};

} // namespace ui
