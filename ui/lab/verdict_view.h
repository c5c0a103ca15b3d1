#pragma once

#include "ui/widgets/controls.h"

namespace ui {

/// A simulated result in words, at the top of a tab.
class VerdictView : public QWidget {
    Q_OBJECT

public:
    explicit VerdictView(const QString& tag = tr("Simulated"));

    void showVerdict(const sim::Verdict& verdict);
    /// Puts a button beside the detail, hidden until its owner shows it.
    void addButton(QPushButton* button);

private:
    Label* m_headline;
    Label* m_detail;
    QBoxLayout* m_detailRow;
};

} // namespace ui
