#include "ui/print/print_dialog.h"

#include "app/lessons/lesson_builder.h"
#include "ui/print/pdf_file.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/slow_work.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QDir>
#include <QUrl>

namespace ui {

PrintDialog::PrintDialog(app::Lesson lesson, QWidget* parent)
    : Dialog(tr("Handouts and slides"), parent),
      m_lesson(std::make_shared<const app::Lesson>(std::move(lesson))),
      m_paper(makeList(tr("Paper"), "paper", {"A4", "Letter"})),
      m_version(makeList(tr("Version of the handouts"), "version",
                         {tr("Version A, as presented"), tr("Version B, shuffled")})),
      m_saved(new Label("small", {}, "savedPdf")),
      m_open(makeButton(tr("Open it to print"), "openPdf", "quiet")),
      m_banner(new Banner("printMessage"))
{
    m_paper->setCurrentIndex(locale().measurementSystem() == QLocale::ImperialUSSystem ? 1 : 0);
    m_saved->reserveLines(2);
    m_saved->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_saved->setPlain(app::damageIn(*m_lesson).empty() ? tr("Each is saved as a PDF.")
                                                       : tr("Steps that could not be read are left out."));
    m_open->hide();
    connect(m_open, &QPushButton::clicked, this, [this] {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(m_lastSaved))) {
            m_banner->say(tr("No program here opens a PDF. Copy the file to a computer that has one."));
        }
    });
    setContent(
        column(
            {row({{captioned(m_version->accessibleName(), m_version), 3},
                  {captioned(m_paper->accessibleName(), m_paper), 1}}),
             makeRow(Pdf::Worksheet, tr("Worksheet…"), "saveWorksheet",
                     tr("Notes, questions and predictions, with no answers.")),
             makeRow(Pdf::AnswerKey, tr("Answer key…"), "saveKey", tr("Each answer with its breakdown and its chart.")),
             makeRow(Pdf::Slides, tr("Slides…"), "saveSlides", tr("16:9, with a page for each press of the clicker.")),
             row({{m_saved, 1}, m_open}), m_banner, nullptr},
            0.8),
        {makeCloseButton(tr("Close"))});
    setMinimumWidth(em(38));
}

QLayout* PrintDialog::makeRow(Pdf pdf, const QString& title, const char* name, const QString& about)
{
    QPushButton* button = makeButton(title, name);
    button->setMinimumWidth(em(9));
    button->setAccessibleDescription(about);
    connect(button, &QPushButton::clicked, this, [this, pdf, title] {
        const QString file = QString::fromStdString(m_lesson->title) + " - " + QString(title).remove(u'…');
        askToSave(this, tr("Save as PDF"), file, tr("PDF (*.pdf)"),
                  [this, pdf](const QString& path) { save(pdf, path); });
    });
    return row({button, {makeTag("muted", about), 1}}, 0.8);
}

void PrintDialog::save(Pdf pdf, const QString& path)
{
    std::ignore = fixedFont(); // It loads on first use, which must be on this thread.
    m_saved->setPlain(QString());
    m_open->hide();
    const auto version = static_cast<app::Version>(m_version->currentIndex());
    const auto paper = m_paper->currentIndex() == 0 ? QPageSize::A4 : QPageSize::Letter;
    startWork({tr("Making the PDF…"),
               [=, lesson = m_lesson](const app::Progress& progress) {
                   if (pdf == Pdf::Slides) {
                       saveSlides(path, *lesson, progress);
                   } else {
                       const auto make = pdf == Pdf::Worksheet ? app::worksheetOf : app::answerKeyOf;
                       saveHandout(path, make(*lesson, version), paper, progress);
                   }
               },
               [this, path] {
                   m_lastSaved = path;
                   m_saved->setPlain(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
                   m_open->show();
               }},
              m_banner);
}

void askToPrint(QWidget* parent, const app::Library& library, const app::Entries& entries)
{
    (new PrintDialog(app::lessonOf(library, entries, PrintDialog::tr("Questions").toStdString()), parent))->open();
}

} // namespace ui
