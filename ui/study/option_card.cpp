#include "ui/study/option_card.h"

#include "app/bank/trial.h"
#include "app/files.h"
#include "ui/theme/theme.h"
#include "ui/widgets/keyboard.h"

#include <QPainter>

namespace ui {
namespace {

using app::toQt;

/// Keeps room for the letter, at whatever size the text has.
class BadgeRoom : public QWidget {
public:
    BadgeRoom() { setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed); }
    [[nodiscard]] QSize sizeHint() const override { return {em(1.7), em(1.7)}; }
};

} // namespace

OptionCard::OptionCard(const app::Attempt& attempt, std::size_t index)
    : m_letter(letter(index)),
      m_oneOfSeveral(attempt.question().keys().size() > 1),
      m_badge(new BadgeRoom),
      m_text(
          new Label(attempt.revealed() ? "strong" : "body", toQt(attempt.question().options[index].text), "optionText"))
{
    const app::Option& option = attempt.question().options[index];
    setObjectName(toQt(option.id));
    setAccessibleName(QString("%1. %2").arg(m_letter, toQt(option.text)));
    setCheckable(true);
    setChecked(attempt.chose(option.id));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Minimum);

    m_text->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    QBoxLayout* heading = row({m_badge, {m_text, 1}}, 0.6);
    QBoxLayout* body = column({heading}, 0.25);
    body->setContentsMargins(em(0.7), em(0.6), em(0.7), em(0.6));
    setLayout(body);
    setFocusPolicy(attempt.revealed() ? Qt::NoFocus : Qt::TabFocus);
    if (attempt.revealed()) {
        addReveal(attempt, option, heading, body);
    } else {
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        QPushButton* strike = makeButton("ab", "strike", "strike");
        strike->setFocusPolicy(Qt::NoFocus);
        strike->setToolTip(tr("Strike out (Shift+%1)").arg(m_letter));
        strike->setAccessibleName(tr("Strike out option %1").arg(m_letter));
        connect(strike, &QPushButton::clicked, this, &OptionCard::strikeRequested);
        heading->addWidget(strike);
        setStruck(attempt.struck(option.id));
    }
}

void OptionCard::addReveal(const app::Attempt& attempt, const app::Option& option, QBoxLayout* heading,
                           QBoxLayout* body)
{
    QString tag = tr("✗ Wrong");
    m_mark = Mark::Distractor;
    if (option.correct) {
        m_mark = Mark::Key;
        tag = isChecked() ? tr("✓ Your answer") : tr("✓ Correct");
    } else if (isChecked()) {
        m_mark = Mark::WrongChoice;
        tag = tr("✗ Your answer");
    }
    Label* mark = makeTag("caption", tag, "mark");
    if (m_mark != Mark::Distractor) {
        mark->setTone(option.correct ? sim::Tone::Good : sim::Tone::Bad);
    }
    heading->addWidget(mark);
    if (!option.why.empty()) {
        body->addWidget(new Label("muted", toQt(option.why), "why"));
    }
    setAccessibleDescription(tag + ". " + toQt(option.why));

    const app::Question& question = attempt.question();
    if (!question.situation || (!option.after && option.noSlider.empty())) {
        return;
    }
    auto* outcome = new Label("strong", toQt(app::outcomeOf(question, option)), "outcome");
    outcome->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    QBoxLayout* footer = row({{outcome, 1}}, 0.3);
    body->addLayout(footer);
    if (!option.after) {
        return;
    }
    if (app::whyRuledOut(*question.situation, *option.after)) {
        outcome->setTone(sim::Tone::RuledOut);
    }
    if (app::experimentFor(*question.situation, *option.after)) {
        m_measure = makeButton(tr("Measure it"), "measureIt", "quiet");
        m_measure->hide();
        connect(m_measure, &QPushButton::clicked, this, &OptionCard::measureRequested);
        footer->addWidget(m_measure);
    }
    m_try = makeButton(tr("Try it"), "tryIt");
    m_try->setCheckable(true);
    m_try->setAccessibleName(tr("Try option %1").arg(m_letter));
    connect(m_try, &QPushButton::clicked, this, &OptionCard::tryRequested);
    footer->addWidget(m_try);
}

void OptionCard::setStruck(bool struck)
{
    if (struck != m_text->property("struck").toBool()) {
        setStyleProperty(m_text, "struck", struck);
        setAccessibleDescription(struck ? tr("Struck out") : QString());
    }
}

void OptionCard::setShowing(bool showing)
{
    if (m_try != nullptr) {
        m_try->setChecked(showing);
        m_try->setText(showing ? tr("Showing") : tr("Try it"));
    }
    if (m_measure != nullptr) {
        m_measure->setVisible(showing);
    }
}

void OptionCard::paintEvent(QPaintEvent* /*event*/)
{
    const Tokens& colours = tokens();
    QColor edge = m_mark == Mark::None && underMouse() ? colours.accent : colours.border;
    QColor fill = colours.card;
    const bool stressed = m_mark == Mark::Key || isChecked();
    if (m_mark == Mark::Key) {
        edge = colours.good;
        fill = colours.goodSoft;
    } else if (stressed) {
        edge = m_mark == Mark::None ? colours.accent : colours.bad;
        fill = m_mark == Mark::None ? colours.accentSoft : colours.badSoft;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(edge, stressed ? 1.5 : 1));
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.75, 0.75, -0.75, -0.75), em(0.6), em(0.6));
    paintBadge(painter, stressed ? edge : colours.muted, isChecked());
    if (hasFocus()) {
        drawFocusRing(painter, rect(), em(0.6));
    }
}

void OptionCard::paintBadge(QPainter& painter, const QColor& colour, bool filled) const
{
    // Round where one option is to be chosen, and square where several are.
    const QRectF badge = QRectF(m_badge->geometry()).adjusted(1, 1, -1, -1);
    const double radius = badge.width() / (m_oneOfSeveral ? 5 : 2);
    painter.setPen(QPen(colour, 1.2));
    painter.setBrush(filled ? QBrush(colour) : Qt::NoBrush);
    painter.drawRoundedRect(badge, radius, radius);
    painter.setPen(filled ? tokens().card : colour);
    painter.setFont(paintFont(0.92, true));
    painter.drawText(badge, Qt::AlignCenter, m_letter);
}

} // namespace ui
