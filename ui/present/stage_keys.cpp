#include "ui/present/stage.h"

#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>

// What the clicker and the keyboard do on a stage.
namespace ui {
namespace {

bool isAmong(int key, std::initializer_list<Qt::Key> keys)
{
    return std::ranges::contains(keys, key);
}

} // namespace

bool Stage::eventFilter(QObject* watched, QEvent* event)
{
    const QWidget* window = watched->isWidgetType() ? static_cast<QWidget*>(watched)->window() : nullptr;
    if (m_left || (window != m_audience.get() && window != m_presenter.get())) {
        return false;
    }
    if (event->type() == QEvent::KeyPress) {
        return onKey(*static_cast<QKeyEvent*>(event), *window);
    }
    if (event->type() == QEvent::Close && watched == window) {
        leave();
    } else if (event->type() == QEvent::Resize && watched == m_audience.get()) {
        refresh();
    }
    return false;
}

bool Stage::onKey(const QKeyEvent& event, const QWidget& window)
{
    const int key = event.key();
    const QWidget* focus = window.focusWidget();
    const bool clicker = isAmong(key, {Qt::Key_PageDown, Qt::Key_PageUp, Qt::Key_Escape});
    const bool onControl = focus != nullptr && focus != &window;
    const bool worksControls =
        isAmong(key, {Qt::Key_Left, Qt::Key_Right, Qt::Key_Up, Qt::Key_Down, Qt::Key_Home, Qt::Key_End, Qt::Key_Space});
    const bool movesFocus = &window == m_presenter.get() && isAmong(key, {Qt::Key_Tab, Qt::Key_Backtab});
    if ((!clicker && qobject_cast<const QLineEdit*>(focus) != nullptr) || (onControl && worksControls) ||
        (movesFocus && !m_presentation.round()) || event.modifiers().testAnyFlags(Qt::AltModifier | Qt::MetaModifier)) {
        return false;
    }
    // A held key must not run through the reveal.
    return event.isAutoRepeat() || press(static_cast<Qt::Key>(key));
}

bool Stage::press(Qt::Key key)
{
    m_begun = true;
    if (!m_blank && !m_helping && (pressOnVote(key) || pressOnChart(key))) {
        return true;
    }
    if (isAmong(key, {Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Down, Qt::Key_Space})) {
        turn(1);
    } else if (isAmong(key, {Qt::Key_PageUp, Qt::Key_Left, Qt::Key_Up})) {
        turn(-1);
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        m_presentation.goToStep(key == Qt::Key_Home ? 0 : m_presentation.size());
    } else if (key == Qt::Key_B || key == Qt::Key_Period) { // Clickers send either.
        m_blank = !m_blank;
        refresh();
    } else if (isAmong(key, {Qt::Key_Plus, Qt::Key_Equal, Qt::Key_Minus})) {
        m_zoom = std::clamp(m_zoom + (key == Qt::Key_Minus ? -1 : 1), -SlidePages::kMostZoom, SlidePages::kMostZoom);
        refresh();
    } else if (key == Qt::Key_F1 || key == Qt::Key_H || (m_helping && key == Qt::Key_Escape)) {
        m_helping = !m_helping;
        refresh();
    } else if (key == Qt::Key_S) {
        giveAudience(m_presenterScreen);
    } else if (key == Qt::Key_K) {
        m_presenter->setCovered(!m_presenter->covered());
    } else if (key == Qt::Key_M) {
        m_presentation.measure();
    } else if (key == Qt::Key_Escape) {
        leave();
    } else {
        return false;
    }
    return true;
}

bool Stage::pressOnVote(Qt::Key key)
{
    const bool counting = m_presentation.round().has_value();
    const std::size_t options = m_presentation.step().question.options.size();
    if (key == Qt::Key_P && options > 0) {
        m_presentation.setDiscussed(!m_presentation.state().discussed);
    } else if (m_presentation.phase() == app::Phase::Discuss && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        m_presentation.addSeconds(key == Qt::Key_Up ? 30 : -30);
    } else if (counting && key >= Qt::Key_0 && key <= Qt::Key_9) {
        m_presentation.typeDigit(key - Qt::Key_0);
    } else if (counting && key == Qt::Key_Backspace) {
        m_presentation.eraseDigit();
    } else if (counting && isAmong(key, {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Tab, Qt::Key_Backtab})) {
        m_presentation.countFor(m_presentation.counting() + (key == Qt::Key_Backtab ? options - 1 : 1));
    } else {
        return false;
    }
    return true;
}

bool Stage::pressOnChart(Qt::Key key)
{
    const std::vector<sim::FieldId> sliders = m_presentation.sliders();
    if (key == Qt::Key_Tab && !sliders.empty()) {
        m_slider = m_slider ? (*m_slider + 1) % sliders.size() : 0;
        refresh();
        return true;
    }
    if (m_slider && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        m_presentation.nudge(sliders.at(*m_slider), key == Qt::Key_Left ? -1 : 1);
        return true;
    }
    return false;
}

void Stage::turn(int direction)
{
    m_presenter->setFocus(); // A value that is being typed belongs to this slide.
    m_presenter->setCovered(m_presenter->covered() && direction < 0);
    if (m_blank || m_helping) {
        // It only brings the slide back, since nobody could see what a step would reveal.
        m_blank = m_helping = false;
    } else if (const qsizetype page = m_page + direction; page >= 0 && page < m_pages->count()) {
        m_page = page;
    } else if (direction > 0 && !m_presentation.atEnd()) {
        m_presentation.next();
        if (const auto& chart = m_pages->slide().chart; chart && chart->isChange) {
            m_audience->growth().start();
        }
        return;
    } else if (direction < 0 && !m_presentation.atStart()) {
        m_presentation.back();
        m_page = m_pages->count() - 1;
    }
    refresh();
}

} // namespace ui
