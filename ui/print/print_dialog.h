#pragma once

#include "app/bank/library.h"
#include "app/lessons/handout.h"
#include "ui/widgets/dialog.h"

class QComboBox;

namespace ui {

class Banner;

/// Saves a lesson's worksheet, its answer key or its slides, each as a PDF of its own.
class PrintDialog : public Dialog {
    Q_OBJECT

public:
    PrintDialog(app::Lesson lesson, QWidget* parent);

private:
    enum class Pdf { Worksheet, AnswerKey, Slides };

    QLayout* makeRow(Pdf pdf, const QString& title, const char* name, const QString& about);
    void save(Pdf pdf, const QString& path);

    std::shared_ptr<const app::Lesson> m_lesson;
    QString m_lastSaved;
    QComboBox* m_paper;
    QComboBox* m_version;
    Label* m_saved;
    QPushButton* m_open;
    Banner* m_banner;
};

/// Opens the dialog on some questions, and returns at once. Throws InputError if there are none, or too many.
void askToPrint(QWidget* parent, const app::Library& library, const app::Entries& entries);

} // namespace ui
