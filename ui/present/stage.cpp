#include "ui/present/stage.h"

#include <QApplication>
#include <QTimer>
#include <fmt/format.h>

#include <algorithm>

// The windows and what they show. The keys are in stage_keys.cpp.
namespace ui {
namespace {

void fill(QWidget& window, QScreen* screen)
{
    if (window.isVisible() && window.screen() == screen && window.geometry() == screen->geometry()) {
        return;
    }
    window.hide();
    window.setWindowState(Qt::WindowNoState);
    window.setScreen(screen);
    window.setGeometry(screen->geometry()); // Without this, it stays on the screen that it was on.
    window.showFullScreen();
}

app::Slide helpSlide()
{
    return {.caption = "Keys",
            .text = "Page Down and Page Up: next and back. Home and End: the first and last step.\n"
                    "B: blank. Plus and minus: text size. S: swap the screens. K: cover the key. Esc: leave.\n"
                    "At a vote, type the counts of hands with Enter between, or press P to discuss without counting. "
                    "Up and Down change the countdown.\n"
                    "At a chart, Tab picks a setting, and Left and Right change it. M measures again."};
}

} // namespace

Stage::Stage(std::vector<app::Step> steps, const app::ProbeSetup& probes, QWidget* home)
    : QObject(home),
      m_presentation(std::move(steps), app::Presentation::For::Room, probes),
      m_audience(std::make_unique<SlideView>("audience", tr("Slide"))),
      m_presenter(std::make_unique<PresenterView>(m_presentation)),
      m_home(home),
      m_presenterScreen(home->screen())
{
    m_audience->setWindowTitle(tr("Headroom: audience"));
    m_audience->setFocusPolicy(Qt::StrongFocus);
    m_audience->setAttribute(Qt::WA_OpaquePaintEvent);
    m_audience->setCursor(Qt::BlankCursor);
    connect(&m_presentation, &app::Presentation::moved, this, [this] {
        m_page = 0;
        m_slider.reset();
        m_audience->growth().stop();
        m_presenter->setFocus();
    });
    connect(&m_presentation, &app::Presentation::changed, this, &Stage::refresh);
    connect(m_presenter.get(), &PresenterView::pressed, this, &Stage::press);
    connect(m_presenter.get(), &PresenterView::audienceScreenChosen, this,
            [this](int index) { giveAudience(m_screens.value(index)); });

    m_clock.setInterval(std::chrono::milliseconds(250));
    m_clock.callOnTimeout(this, [this] {
        if (m_presentation.phase() == app::Phase::Discuss && slide().aside != m_pages->slide().aside) {
            refresh();
        } else if (m_presenter->isVisible()) {
            m_presenter->showClock();
        }
    });

    std::ranges::for_each(QApplication::screens(), [this](const QScreen* screen) { watch(screen); });
    connect(qApp, &QApplication::screenAdded, this, [this](const QScreen* screen) {
        watch(screen);
        onScreensChanged();
    });
    connect(qApp, &QApplication::screenRemoved, this, &Stage::onScreensChanged);
    qApp->installEventFilter(this);
    arrange(QApplication::screens());
}

Stage::~Stage()
{
    qApp->removeEventFilter(this);
}

void Stage::watch(const QScreen* screen) const
{
    connect(screen, &QScreen::geometryChanged, this, &Stage::onScreensChanged);
}

void Stage::onScreensChanged()
{
    // At once, before the system can move the key onto the projector.
    m_presenter->hide();
    m_screens.clear();
    QTimer::singleShot(0, this, [this] { arrange(QApplication::screens()); });
}

void Stage::arrange(const QList<QScreen*>& all)
{
    m_screens.clear();
    for (QScreen* screen : all) {
        if (std::ranges::none_of(
                m_screens, [&](const QScreen* other) { return other->geometry().intersects(screen->geometry()); })) {
            m_screens << screen;
        }
    }
    m_presenter->setCovered(true);
    if (m_screens.isEmpty() || m_left) {
        return;
    }
    if (m_screens.size() == 1) {
        m_presenter->hide();
        fill(*m_audience, m_screens.first());
    } else {
        const auto settle = [&](QPointer<QScreen>& own, const QScreen* other) {
            if (!m_screens.contains(own.data()) || own == other) {
                own = m_screens[m_screens.first() == other ? 1 : 0];
            }
        };
        settle(m_presenterScreen, m_audienceScreen);
        settle(m_audienceScreen, m_presenterScreen);
        m_presenter->listScreens(m_screens, m_audienceScreen);
        fill(*m_audience, m_audienceScreen);
        fill(*m_presenter, m_presenterScreen);
    }
    QWidget* front = m_presenter->isVisible() ? static_cast<QWidget*>(m_presenter.get()) : m_audience.get();
    front->activateWindow();
    front->setFocus();
    refresh();
}

void Stage::giveAudience(QScreen* screen)
{
    if (m_screens.size() > 1) {
        if (screen == m_presenterScreen) {
            m_presenterScreen = m_audienceScreen;
        }
        m_audienceScreen = screen;
        arrange(QList(m_screens));
    }
}

void Stage::leave()
{
    m_left = true;
    m_presenter->hide();
    m_audience->hide();
    if (m_home) {
        m_home->activateWindow();
    }
    deleteLater();
}

app::Slide Stage::slide() const
{
    if (m_helping && !m_presenter->isVisible()) {
        return helpSlide();
    }
    app::Slide slide = m_presentation.slide();
    const app::StepState& state = m_presentation.state();
    // With one screen, there is nowhere else to see what is being typed.
    if (const auto round = m_presentation.round(); round && state.discussed && !m_presenter->isVisible()) {
        for (std::size_t option = 0; option < slide.choices.size(); ++option) {
            slide.aside += fmt::format(fmt::runtime(option == m_presentation.counting() ? "  [{} {}]" : "  {} {}"),
                                       app::letterOf(option), state.hands.at(*round).at(option));
        }
    } else if (m_slider) {
        slide.aside = fmt::format("← {} →", sim::field(m_presentation.sliders().at(*m_slider)).label);
    } else if (!m_begun && !m_presenter->isVisible()) {
        slide.aside = "F1: keys · Esc: leave";
    }
    return slide;
}

void Stage::refresh()
{
    m_pages = std::make_shared<SlidePages>(slide(), m_audience->size(), m_zoom);
    m_page = std::min(m_page, m_pages->count() - 1);
    m_audience->showPage(m_blank ? nullptr : m_pages, m_page);
    if (m_presenter->isVisible()) {
        refreshPresenter();
    }
    if (m_presenter->isVisible() || m_presentation.phase() == app::Phase::Discuss) {
        m_clock.start();
    } else {
        m_clock.stop();
    }
}

void Stage::refreshPresenter()
{
    if (m_helping) {
        m_presenter->now().showPage(std::make_shared<SlidePages>(helpSlide(), m_pages->screen(), 0), 0);
    } else {
        m_presenter->now().showPage(m_blank ? nullptr : m_pages, m_page);
    }
    if (m_page + 1 < m_pages->count()) {
        m_presenter->next().showPage(m_pages, m_page + 1);
    } else {
        const auto next = m_presentation.nextSlide();
        m_presenter->next().showPage(next ? std::make_shared<SlidePages>(*next, m_pages->screen(), m_zoom) : nullptr,
                                     0);
    }
    m_presenter->refresh();
}

} // namespace ui
