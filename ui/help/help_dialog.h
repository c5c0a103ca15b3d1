#pragma once

#include "ui/widgets/dialog.h"

class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace ui {

/// The manual, which is compiled in, and About.
class HelpDialog : public Dialog {
    Q_OBJECT

public:
    /// `page` is a path within the manual.
    HelpDialog(const QString& page, QWidget* parent);

private:
    void showPage(int row);
    void follow(const QUrl& link);
    void search();
    void markFound();
    void showAbout();

    QLineEdit* m_search;
    QListWidget* m_pages;
    QTextBrowser* m_text;
};

} // namespace ui
