#include "ui/present/presenter_view.h"

#include "app/files.h"
#include "ui/present/slider_slot.h"
#include "ui/theme/theme.h"

#include <QComboBox>
#include <QScreen>
#include <QTime>

namespace ui {
namespace {

using app::toQt;

QString hintFor(const app::Presentation& presentation)
{
    if (presentation.round()) {
        return PresenterView::tr(
            "Type each count of hands, with Enter between. The room sees them after the second vote.");
    }
    if (presentation.phase() == app::Phase::Discuss) {
        return PresenterView::tr("Up and Down add or take 30 seconds.");
    }
    if (presentation.atStart()) {
        return PresenterView::tr("A clicker, the arrows or Space go on. K covers the key and your notes.");
    }
    return presentation.canMeasure() ? PresenterView::tr("M measures again.") : QString();
}

} // namespace

PresenterView::PresenterView(app::Presentation& presentation)
    : m_presentation(&presentation),
      m_now(new SlideView("nowSlide", tr("What the room sees"))),
      m_next(new SlideView("nextSlide", tr("What comes next"))),
      m_place(makeTag("title", {}, "place")),
      m_clock(makeTag("title", {}, "clock")),
      m_nextTitle(makeTag("caption", {}, "nextTitle")),
      m_key(new Label("title", {}, "key")),
      m_notes(new Label("stem", {}, "notes")),
      m_hint(new Label("muted", {}, "hint")),
      m_screens(new QComboBox),
      m_discuss(makeKeyButton(tr("Discuss and vote again (P)"), "discuss", Qt::Key_P, "chip"))
{
    setObjectName("presenter");
    setWindowTitle(tr("Headroom: presenter"));
    setAutoFillBackground(true);
    setFocusPolicy(Qt::StrongFocus);
    m_key->setTone(sim::Tone::Good);
    QSizePolicy keepsRoom = m_next->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_next->setSizePolicy(keepsRoom);
    m_discuss->setCheckable(true);
    m_screens->setObjectName("audienceScreen");
    m_screens->setAccessibleName(tr("The audience's screen"));
    m_screens->setFocusPolicy(Qt::TabFocus);
    connect(m_screens, &QComboBox::activated, this, &PresenterView::audienceScreenChosen);

    m_private = makeGroup(column({m_nextTitle,
                                  {m_next, 2},
                                  makeTag("caption", tr("The key and your notes")),
                                  {makeFrame("card", row({makeScroller(column({m_key, m_notes, nullptr}))}), 1), 3}}));
    m_cover = makeFrame("card",
                        column({new Label("title", tr("Can only you see this screen?")),
                                new Label("stem", tr("If the room can, press S to swap the screens. The key and your "
                                                     "notes show here once you go on.")),
                                row({makeKeyButton(tr("Show them now (K)"), "uncover", Qt::Key_K), nullptr}), nullptr}),
                        1);
    QBoxLayout* room = column(
        {makeTag("caption", tr("The room sees")), {m_now, 1}, makeCounts(), m_hint, new SliderSlot(presentation)});
    QBoxLayout* buttons = row({makeKeyButton(tr("Back"), "back", Qt::Key_PageUp),
                               makeKeyButton(tr("Next"), "next", Qt::Key_PageDown, "primary"), nullptr,
                               makeKeyButton(tr("Blank (B)"), "blank", Qt::Key_B, "quiet"),
                               makeKeyButton(tr("Smaller (−)"), "smaller", Qt::Key_Minus, "quiet"),
                               makeKeyButton(tr("Larger (+)"), "larger", Qt::Key_Plus, "quiet"),
                               makeKeyButton(tr("Swap screens (S)"), "swap", Qt::Key_S, "quiet"), m_screens,
                               makeKeyButton(tr("Leave (Esc)"), "leave", Qt::Key_Escape, "quiet")});
    setLayout(column(
        {row({m_place, nullptr, m_clock}), {row({{room, 3}, {m_private, 2}, {m_cover, 2}}, 1.2), 1}, buttons}, 0.8));
    layout()->setContentsMargins(em(1.2), em(1), em(1.2), em(1));
    layout()->setSizeConstraint(QLayout::SetNoConstraint);
    setCovered(true);
}

QPushButton* PresenterView::makeKeyButton(const QString& text, const char* name, Qt::Key key, const char* role)
{
    QPushButton* button = makeButton(text, name, role);
    connect(button, &QPushButton::clicked, this, [this, key] { emit pressed(key); });
    return button;
}

QLayout* PresenterView::makeCounts()
{
    QBoxLayout* counts = row({m_discuss}, 0.35);
    for (std::size_t option = 0; option < app::StepState().hands.front().size(); ++option) {
        QPushButton* button = makeButton({}, "hands", "chip");
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this, [this, option] { m_presentation->countFor(option); });
        counts->addWidget(button);
        m_counts << button;
    }
    counts->addStretch();
    return counts;
}

void PresenterView::setCovered(bool covered)
{
    m_private->setVisible(!covered);
    m_cover->setVisible(covered);
}

void PresenterView::listScreens(const QList<QScreen*>& screens, const QScreen* audience)
{
    m_screens->clear();
    for (const QScreen* screen : screens) {
        m_screens->addItem(tr("Audience on %1").arg(screen->name()));
    }
    m_screens->setCurrentIndex(static_cast<int>(screens.indexOf(audience)));
    m_screens->setVisible(screens.size() > 2);
}

void PresenterView::showClock()
{
    m_clock->setPlain(
        tr("%1 gone · %2")
            .arg(toQt(app::clockText(m_presentation->secondsGone())), QTime::currentTime().toString("HH:mm")));
}

void PresenterView::refresh()
{
    const app::Presentation& shown = *m_presentation;
    m_place->setPlain(shown.placeText());
    showClock();
    m_nextTitle->setPlain(m_next->pages() != nullptr ? tr("Next") : tr("This is the end"));
    m_next->setVisible(m_next->pages() != nullptr);
    m_key->setPlain(app::keyOf(shown.step()));
    m_key->setVisible(!m_key->plain().isEmpty());
    const std::string& trap = shown.step().question.trap;
    m_notes->setPlain(
        (toQt(shown.step().notes) + (trap.empty() ? QString() : tr("\n\nThe trap: %1").arg(toQt(trap)))).trimmed());
    if (m_key->plain().isEmpty() && m_notes->plain().isEmpty()) {
        m_notes->setPlain(tr("This step has none."));
    }
    m_hint->setPlain(hintFor(shown));
    m_discuss->setVisible(shown.step().kind == app::StepKind::Question && shown.phase() <= app::Phase::Compare);
    m_discuss->setChecked(shown.state().discussed);
    const auto round = shown.round();
    for (std::size_t option = 0; QPushButton* button : std::as_const(m_counts)) {
        button->setVisible(round && option < shown.step().question.options.size());
        button->setText(
            QString("%1: %2").arg(app::letterOf(option)).arg(shown.state().hands.at(round.value_or(0)).at(option)));
        button->setAccessibleName(tr("Hands for %1").arg(button->text()));
        button->setChecked(option++ == shown.counting());
    }
}

} // namespace ui
