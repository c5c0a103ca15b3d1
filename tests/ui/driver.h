#pragma once

#include "app/bank/bank.h"
#include "app/preferences.h"
#include "tests/support/programs.h"
#include "ui/main_window.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMimeData>
#include <QTabBar>

#include <ranges>

namespace testing {

/// The real window, driven as a user would: by what can be seen, with the mouse and the keyboard.
class Driver {
public:
    /// `probes` is the folder that holds them; by default there are none.
    explicit Driver(const QString& probes = {}, const QString& bank = app::kBuiltInBank)
        : m_probes(probes.isEmpty() ? m_folder.path() : probes),
          m_library(bank, QCoreApplication::applicationFilePath() + ".index", m_folder.filePath("data/banks"))
    {
        qputenv("HEADROOM_DATA_DIR", m_folder.filePath("data").toUtf8());
        restart();
    }

    /// Starts the program again on the same data. Without `closing`, the old one ends as in a crash.
    void restart(bool closing = true, const std::function<void()>& between = {})
    {
        if (m_window && closing) {
            m_window->close();
        }
        m_window.reset();
        m_learner.reset();
        if (between) {
            between();
        }
        if (QFileInfo::exists(m_library.ownFolder())) {
            m_library = app::Library(m_library.place());
        }
        m_learner = std::make_unique<app::Learner>(m_library, 7, [this] { return m_now; });
        m_learner->open(app::lastProfile());
        m_window = std::make_unique<ui::MainWindow>(*m_learner, app::ProbeSetup{m_probes});
        m_window->resize(1024, 768);
        m_window->show();
        m_window->activateWindow();
        settle();
    }

    [[nodiscard]] ui::MainWindow& window() const { return *m_window; }
    [[nodiscard]] app::Learner& learner() const { return *m_learner; }
    /// The wall clock stands still, but for this.
    void pass(std::chrono::seconds time)
    {
        m_now = m_now.addSecs(time.count());
        m_learner->checkDay();
    }
    /// Starts a round of these questions.
    void ask(const std::vector<std::string>& ids) const
    {
        auto entries = ids |
                       std::views::transform([&](const std::string& id) { return m_learner->library().find(id); }) |
                       std::ranges::to<app::Entries>();
        m_window->startRound(entries);
    }
    [[nodiscard]] const Folder& folder() const { return m_folder; }

    template <typename Widget = QWidget>
    [[nodiscard]] QList<Widget*> all(const QString& name = {}, const QWidget* within = nullptr) const
    {
        settle();
        QList<Widget*> found = (within != nullptr ? within : m_window.get())->findChildren<Widget*>(name);
        found.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
        return found;
    }

    [[nodiscard]] bool shows(const QString& name) const { return !all(name).isEmpty(); }

    template <typename Widget = QWidget>
    [[nodiscard]] Widget* one(const QString& name = {}, const QWidget* within = nullptr) const
    {
        const QList<Widget*> found = all<Widget>(name, within);
        if (found.size() != 1) {
            qFatal("%d widgets named \"%s\" are on show", static_cast<int>(found.size()), qPrintable(name));
        }
        return found.first();
    }

    [[nodiscard]] QString text(const QString& name, const QWidget* within = nullptr) const
    {
        return one<QLabel>(name, within)->text().remove(QChar(0x200b));
    }

    void click(const QString& name, const QWidget* within = nullptr) const
    {
        QTest::mouseClick(one(name, within), Qt::LeftButton);
    }

    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        settle();
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }

    void type(const QString& name, const QString& value) const
    {
        auto* box = one<QLineEdit>(name);
        box->setFocus();
        box->selectAll();
        QTest::keyClicks(box, value);
        QTest::keyClick(box, Qt::Key_Return);
    }

    void pick(const QString& name, const QString& item) const
    {
        auto* list = one<QComboBox>(name);
        list->setCurrentIndex(list->findText(item));
        emit list->activated(list->currentIndex());
        emit list->textActivated(item);
    }

    void openTab(const QString& title) const
    {
        auto* tabs = one<QTabBar>();
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->tabText(tab) == title) {
                QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
            }
        }
    }

    void drop(const QString& path) const
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(m_window.get(), &enter);
        QDropEvent event({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(m_window.get(), &event);
    }

    /// Chooses the options with these ids, and checks the answer.
    void answer(const QStringList& ids) const
    {
        for (const QString& id : ids) {
            click(id);
        }
        click("advance");
    }

    /// The first label or button that is cut off, or an empty text.
    [[nodiscard]] QString firstClipped() const
    {
        for (const QWidget* widget : all()) {
            const auto* label = qobject_cast<const QLabel*>(widget);
            const bool wraps = label != nullptr && label->wordWrap();
            const bool sized =
                label != nullptr || (widget->inherits("QPushButton") && widget->objectName() != "working");
            const QSize needed = wraps ? QSize(0, label->QLabel::heightForWidth(label->width())) : widget->sizeHint();
            const bool sticksOut = widget->mapTo(m_window.get(), widget->rect().topRight()).x() > m_window->width();
            if (sized && (sticksOut || needed.width() > widget->width() || needed.height() > widget->height())) {
                return widget->property("text").toString();
            }
        }
        return {};
    }

private:
    static void settle()
    {
        // The window takes no input while it writes a bank or a PDF.
        while (std::ranges::count(QApplication::topLevelWidgets(), QString("waiting"), &QObject::objectName) > 0) {
            QTest::qWait(2);
        }
        for (int turn = 0; turn < 4; ++turn) {
            QApplication::processEvents();
        }
        // A thread's result may have arrived in the last turn, and its text is not laid out yet.
        for (int level = 0; level < 8; ++level) {
            QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        }
    }

    Folder m_folder;
    QString m_probes;
    app::Library m_library;
    QDateTime m_now{QDate(2027, 3, 1), QTime(12, 0)};
    std::unique_ptr<app::Learner> m_learner;
    std::unique_ptr<ui::MainWindow> m_window;
};

} // namespace testing
