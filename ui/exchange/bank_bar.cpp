#include "ui/exchange/bank_bar.h"

#include "app/exchange/export_file.h"
#include "app/files.h"
#include "app/own_banks/bank_store.h"
#include "ui/editor/editor_dialog.h"
#include "ui/exchange/banks_dialog.h"
#include "ui/exchange/change_banks.h"
#include "ui/exchange/export_dialog.h"
#include "ui/exchange/import_dialog.h"
#include "ui/widgets/banner.h"

#include <QFileInfo>

namespace ui {

BankBar::BankBar(app::Learner& learner, app::LocalGpus& gpus, std::function<sim::Scenario()> inLab)
    : m_learner(&learner),
      m_gpus(&gpus),
      m_inLab(std::move(inLab)),
      m_banner(new Banner("bankMessage")),
      m_news(new Label("muted", {}, "bankNews")),
      m_undo(makeButton(tr("Undo"), "undoChange", "quiet"))
{
    QPushButton* write = makeButton(tr("New question"), "newQuestion");
    setShortcut(write, Qt::CTRL | Qt::Key_N);
    connect(write, &QPushButton::clicked, this, [this] { edit(nullptr); });
    QPushButton* out = makeButton(tr("Export…"), "exportQuestions");
    connect(out, &QPushButton::clicked, this, &BankBar::exportRequested);
    QPushButton* sheet = makeButton(tr("Template…"), "saveTemplate", "quiet");
    sheet->setToolTip(tr("Save a spreadsheet to fill in and import"));
    connect(sheet, &QPushButton::clicked, this, [this] {
        askToSave(this, tr("Save the template"), tr("My questions"), tr("Excel workbook (*.xlsx)"),
                  [this](const QString& path) {
                      if (m_banner->attempt([&] { app::saveTemplate(path); })) {
                          m_news->setPlain(
                              tr("Saved %1. Fill it in, then drop it here.").arg(QFileInfo(path).fileName()));
                          m_undo->hide();
                      }
                  });
    });
    QPushButton* banks = makeButton(tr("Your banks"), "showBanks", "quiet");
    connect(banks, &QPushButton::clicked, this, [this] {
        // A change of nothing, which takes in what was edited outside the window.
        changeBanks(
            *m_learner, m_banner, [] { return app::BankChange(); },
            [this] { (new BanksDialog(*m_learner, this))->open(); });
    });
    connect(m_undo, &QPushButton::clicked, this, [this] {
        undoBankChange(*m_learner, m_banner, [this, undone = app::undoableChange(m_learner->library().ownFolder())] {
            say(tr("Undid %1.").arg(undone));
        });
    });
    QPushButton* present = makeButton(tr("Present (F5)"), "presentQuestion");
    present->setToolTip(tr("Show the selected questions to a room"));
    connect(present, &QPushButton::clicked, this, &BankBar::presentRequested);
    connect(&learner, &app::Learner::replaced, this, [this] { say({}); });
    m_news->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_news->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(
        column({row({write, makeImportButton(), out, sheet, banks, {m_news, 1}, m_undo, present}, 0.4), m_banner}));
    say({});
}

QPushButton* BankBar::makeImportButton()
{
    QPushButton* button = makeButton(tr("Import…"), "importQuestions");
    setShortcut(button, Qt::CTRL | Qt::Key_I);
    connect(button, &QPushButton::clicked, this, [this] {
        askToOpen(this, tr("Import questions"),
                  tr("Questions (%1);;All files (*)").arg(app::toQt(app::importPatterns())),
                  [this](const QString& path) { importFile(path); });
    });
    return button;
}

void BankBar::open(QDialog* dialog)
{
    // If it closes together with a dialog of its own, a window manager may leave the keyboard with no window.
    connect(dialog, &QDialog::finished, this, &QWidget::activateWindow, Qt::QueuedConnection);
    dialog->open();
}

void BankBar::say(const QString& news)
{
    const QString undoable = app::undoableChange(m_learner->library().ownFolder());
    m_news->setPlain(news.isEmpty() && !undoable.isEmpty() ? tr("Last change: %1.").arg(undoable) : news);
    m_undo->setAccessibleName(tr("Undo %1").arg(undoable));
    m_undo->setVisible(!undoable.isEmpty());
}

void BankBar::edit(const app::Entry* entry)
{
    m_banner->attempt([&] { openEditor(std::make_unique<app::Draft>(m_learner->library(), entry)); });
}

void BankBar::openEditor(std::unique_ptr<app::Draft> draft)
{
    auto* editor = new EditorDialog(std::move(draft), *m_learner, *m_gpus, m_inLab(), this);
    connect(editor, &EditorDialog::saved, this, &BankBar::saved);
    open(editor);
}

void BankBar::remove(const app::Entry& entry)
{
    changeBanks(*m_learner, m_banner,
                [&entry, &library = m_learner->library()] { return app::removalOf(entry, library); });
}

void BankBar::importFile(const QString& path)
{
    auto* dialog = new ImportDialog(path, *m_learner, this);
    connect(dialog, &ImportDialog::imported, this, [this](const QString& news, const std::string& firstId) {
        say(news);
        emit saved(firstId);
    });
    open(dialog);
}

void BankBar::exportSome(const app::Entries& listed, const app::Entries& selected)
{
    auto* dialog = new ExportDialog(m_learner->library(), listed, selected, this);
    connect(dialog, &ExportDialog::exported, this, [this](const QString& news) {
        m_news->setPlain(news);
        m_undo->hide();
    });
    open(dialog);
}

} // namespace ui
