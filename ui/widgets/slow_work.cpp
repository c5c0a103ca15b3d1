#include "ui/widgets/slow_work.h"

#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"

#include <QApplication>
#include <QProgressBar>
#include <QTimer>

#include <algorithm>
#include <array>

namespace ui {
namespace {

class WaitDialog : public Dialog {
public:
    WaitDialog(const SlowWork& slow, Banner* banner)
        : Dialog("Headroom", banner->window()), m_cancel(makeCloseButton(tr("Cancel")))
    {
        setObjectName("waiting");
        setMinimumWidth(em(26));
        auto* bar = new QProgressBar;
        bar->setAccessibleName(slow.title);
        bar->setTextVisible(false);
        bar->setRange(0, 0);
        m_cancel->setEnabled(false);
        setContent(column({new Label("body", slow.title), bar}), {m_cancel});
        connect(&m_job, &app::Job::progressed, this, [this, bar](int percent) {
            bar->setMaximum(100);
            bar->setValue(percent);
            m_cancel->setEnabled(true);
        });
        connect(&m_job, &app::Job::failed, banner, [this, banner](const QString& message) {
            finish();
            banner->say(message);
        });
        m_patience.setSingleShot(true);
        m_patience.callOnTimeout(this, &QDialog::open);
        m_patience.start(std::chrono::milliseconds(300));
        qApp->installEventFilter(this);
        m_job.start(slow.work, [this, banner, then = slow.done] {
            finish();
            banner->attempt(then);
        });
    }

    void reject() override
    {
        if (m_cancel->isEnabled()) {
            m_job.cancel();
            finish();
        }
    }

protected:
    /// Until the dialog is up, nothing else would keep the user from changing what the work reads.
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        constexpr std::array kInput{
            QEvent::KeyPress, QEvent::Shortcut, QEvent::MouseButtonPress, QEvent::MouseButtonDblClick,
            QEvent::Wheel,    QEvent::Drop};
        const bool held = !isVisible() && (std::ranges::count(kInput, event->type()) > 0 ||
                                           (event->type() == QEvent::Close && watched == parent()));
        if (held && event->type() == QEvent::Close) {
            event->ignore();
        }
        return held;
    }

private:
    void finish()
    {
        setObjectName({});
        m_patience.stop();
        qApp->removeEventFilter(this);
        hide();
        deleteLater();
    }

    QPushButton* m_cancel;
    QTimer m_patience;
    app::Job m_job;
};

} // namespace

void startWork(const SlowWork& slow, Banner* banner)
{
    banner->hide();
    new WaitDialog(slow, banner);
}

} // namespace ui
