#pragma once

#include "app/lessons/presentation.h"
#include "ui/present/presenter_view.h"

#include <QPointer>
#include <QScreen>
#include <QTimer>

class QKeyEvent;

namespace ui {

/// A presentation on the screens: the audience's window, the presenter's if there is a second screen, and the keys
/// that work in both. It deletes itself when it is left.
class Stage : public QObject {
    Q_OBJECT

public:
    /// The presenter's view starts on the screen that `home` is on.
    Stage(std::vector<app::Step> steps, const app::ProbeSetup& probes, QWidget* home);
    ~Stage() override;
    Q_DISABLE_COPY_MOVE(Stage)

    [[nodiscard]] app::Presentation& presentation() { return m_presentation; }
    [[nodiscard]] SlideView& audience() const { return *m_audience; }
    [[nodiscard]] PresenterView& presenter() const { return *m_presenter; }

    /// Puts the windows on these screens. It runs by itself when one is plugged in, unplugged or moved.
    void arrange(const QList<QScreen*>& all);
    /// Returns whether the key means anything now.
    bool press(Qt::Key key);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void watch(const QScreen* screen) const;
    void onScreensChanged();
    void giveAudience(QScreen* screen);
    bool onKey(const QKeyEvent& event, const QWidget& window);
    bool pressOnVote(Qt::Key key);
    bool pressOnChart(Qt::Key key);
    void turn(int direction);
    void leave();
    [[nodiscard]] app::Slide slide() const;
    void refresh();
    void refreshPresenter();

    app::Presentation m_presentation;
    std::unique_ptr<SlideView> m_audience;
    std::unique_ptr<PresenterView> m_presenter;
    QPointer<QWidget> m_home;
    QList<QScreen*> m_screens; ///< One of each set of mirrored screens.
    QPointer<QScreen> m_audienceScreen;
    QPointer<QScreen> m_presenterScreen;
    std::shared_ptr<const SlidePages> m_pages;
    qsizetype m_page = 0;
    int m_zoom = 0;
    bool m_blank = false;
    bool m_helping = false;
    bool m_left = false;
    bool m_begun = false;                ///< A key has been pressed.
    QTimer m_clock;                      ///< Runs only while a clock or a countdown is on show.
    std::optional<std::size_t> m_slider; ///< The one that the arrow keys move.
};

} // namespace ui
