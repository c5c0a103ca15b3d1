#include "ui/lab/verdict_view.h"

namespace ui {

VerdictView::VerdictView(const QString& tag)
    : m_headline(new Label("title", {}, "verdict")),
      m_detail(new Label("muted", {}, "verdictDetail")),
      m_detailRow(row({{m_detail, 1}}))
{
    m_detail->reserveLines(2);
    setLayout(column({row({{m_headline, 1}, makeTag("small", tag)}), m_detailRow}, 0.1));
}

void VerdictView::addButton(QPushButton* button)
{
    m_detailRow->addWidget(button, 0, Qt::AlignTop);
    button->hide();
}

void VerdictView::showVerdict(const sim::Verdict& verdict)
{
    m_headline->setPlain(verdict.headline);
    m_headline->setTone(verdict.tone);
    m_detail->setPlain(verdict.detail);
}

} // namespace ui
