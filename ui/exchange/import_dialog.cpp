#include "ui/exchange/import_dialog.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/exchange/change_banks.h"
#include "ui/exchange/import_preview.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"

#include <QComboBox>
#include <QLineEdit>
#include <QProgressBar>

#include <algorithm>

namespace ui {

using app::toQt;

ImportDialog::ImportDialog(QString path, app::Learner& learner, QWidget* parent)
    : Dialog(tr("Import questions"), parent),
      m_path(std::move(path)),
      m_learner(&learner),
      m_banner(new Banner("importMessage")),
      m_summary(new Label("title", {}, "importSummary")),
      m_bank(new QLineEdit(app::bankNameFor(learner.library().ownFolder(), QFileInfo(m_path).completeBaseName()))),
      m_domain(
          makeList(tr("Domain, for readiness and mock exams"), "importDomain", {tr("Only where the file names one")})),
      m_format(makeList(tr("Format"), "importFormat", {tr("Detect")})),
      m_encoding(makeList(tr("Encoding"), "importEncoding",
                          {tr("Detect"), "UTF-8", "windows-1252", "windows-1250", "windows-1251", "windows-1253",
                           "windows-1254", "windows-1255", "windows-1256", "Shift_JIS", "GB18030", "Big5", "EUC-KR",
                           "macintosh", "UTF-16LE"})),
      m_keys(makeList(tr("What such a key means"), "keyMeaning",
                      {tr("Not said: skip those rows"), tr("The option's position"), tr("The option's text"),
                       tr("Its position, counted from 0")})),
      m_preview(new ImportPreview),
      m_progress(new QProgressBar),
      m_import(makeButton(tr("Import"), "confirmImport", "primary"))
{
    setObjectName("importDialog");
    resize(QSize(em(74), em(52)).boundedTo(parent->window()->size() * 0.96));
    m_progress->setObjectName("importProgress");
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setTextVisible(false);
    QSizePolicy keepsRoom = m_progress->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    m_progress->setSizePolicy(keepsRoom);
    connect(&m_job, &app::Job::progressed, m_progress, &QProgressBar::setValue);
    connect(&m_job, &app::Job::failed, this, [this](const QString& message) {
        m_summary->setPlain(tr("Nothing was imported"));
        m_banner->say(
            tr("%1. Mend the file and import it again, or choose its format or encoding below.").arg(message));
        m_plan.reset();
        m_commitWhenRead = false;
        m_preview->setEnabled(false);
        setBusy(false);
    });
    connect(m_preview, &ImportPreview::sheetChosen, this, [this](const app::SheetChoices& choices) {
        m_sheet = choices;
        read();
    });
    connect(this, &QDialog::rejected, &m_job, &app::Job::cancel);
    connect(m_import, &QPushButton::clicked, this, &ImportDialog::commit);
    pressPrimaryOnEnter();

    auto* question = new Label(
        "body",
        tr("Some keys could mean two things, as \"2\" does beside the options 3, 4 and 2. In this file, a key is:"));
    question->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_keys->setMinimumWidth(em(17));
    m_keyQuestion = makeFrame("trap", row({{question, 1}, m_keys}, 0.8), 0.7);
    m_keyQuestion->hide();
    setContent(column({m_summary, m_banner, makeChoices(), m_keyQuestion, {m_preview, 1}, m_progress}, 0.6),
               {makeCloseButton(tr("Cancel")), m_import});
    read();
}

QBoxLayout* ImportDialog::makeChoices()
{
    m_bank->setObjectName("importBank");
    m_bank->setAccessibleName(tr("Into the bank"));
    connect(m_bank, &QLineEdit::editingFinished, this, [this] {
        if (m_bank->isModified() && isVisible()) {
            m_bank->setModified(false);
            read();
        }
    });
    std::ranges::for_each(app::kDomains, [this](const app::Domain& each) { m_domain->addItem(toQt(each.name)); });
    std::ranges::for_each(app::kFormats, [this](const app::FormatInfo& each) { m_format->addItem(each.name); });
    for (QComboBox* list : {m_domain, m_format, m_encoding, m_keys}) {
        connect(list, &QComboBox::activated, this, &ImportDialog::read);
    }
    const auto titled = [](QWidget* box) { return captioned(box->accessibleName(), box); };
    return row({{titled(m_bank), 3}, {titled(m_domain), 4}, {titled(m_format), 2}, {titled(m_encoding), 2}}, 0.8);
}

void ImportDialog::setBusy(bool busy)
{
    m_progress->setValue(0);
    m_progress->setVisible(busy);
    m_import->setEnabled(m_plan && (busy || !m_plan->change.files.empty()));
}

void ImportDialog::read()
{
    app::ImportChoices choices{
        .encoding = m_encoding->currentIndex() > 0 ? m_encoding->currentText().toStdString() : "", .sheet = m_sheet};
    if (m_format->currentIndex() > 0) {
        choices.format = app::kFormats.at(m_format->currentIndex() - 1).format;
    }
    choices.sheet.keys = static_cast<app::KeyMeaning>(m_keys->currentIndex());
    const app::ImportTarget target{
        m_bank->text(), m_domain->currentIndex() > 0 ? &app::kDomains.at(m_domain->currentIndex() - 1) : nullptr};
    m_summary->setPlain(tr("Reading %1…").arg(QFileInfo(m_path).fileName()));
    m_banner->hide();
    setBusy(true);
    const auto plan = std::make_shared<app::ImportPlan>();
    m_job.start(
        [=, path = m_path, place = m_learner->library().place()](const app::Progress& progress) {
            *plan = app::planImport(path, choices, target, app::Library(place), progress);
        },
        [this, plan] { showPlan(plan); });
}

void ImportDialog::showPlan(const std::shared_ptr<const app::ImportPlan>& plan)
{
    m_plan = plan;
    m_summary->setPlain(QString("%1: %2").arg(QFileInfo(m_path).fileName(), toQt(plan->summary())));
    m_format->setItemText(0, m_format->currentIndex() == 0 ? tr("Detect: %1").arg(app::infoOf(plan->file.format).name)
                                                           : tr("Detect"));
    if (std::ranges::count(plan->file.reading.skipped, app::Skipped::Cause::Ambiguous, &app::Skipped::cause) > 0) {
        m_keyQuestion->show();
    }
    const sim::Count coming = plan->count(app::Fate::New) + plan->count(app::Fate::Updated);
    m_import->setText(coming > 0 ? tr("Import %1").arg(toQt(sim::counted(coming, "question")))
                                 : tr("Nothing to import"));
    m_preview->setEnabled(true);
    m_preview->showPlan(plan);
    setBusy(false);
    if (std::exchange(m_commitWhenRead, false) && coming > 0) {
        commit();
    }
}

void ImportDialog::commit()
{
    // The click itself may have ended the typing of the bank's name, which starts a new reading.
    if (m_progress->isVisible()) {
        m_commitWhenRead = true;
        return;
    }
    changeBanks(
        *m_learner, m_banner, [plan = m_plan] { return plan->change; },
        [this] {
            emit imported(tr("Imported into \"%1\": %2.").arg(m_plan->bank, toQt(m_plan->summary())),
                          m_plan->file.reading.questions.front().question.id);
            accept();
        });
}

} // namespace ui
