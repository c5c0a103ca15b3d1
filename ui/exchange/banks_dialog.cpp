#include "ui/exchange/banks_dialog.h"

#include "app/files.h"
#include "sim/text.h"
#include "ui/exchange/change_banks.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/page_slot.h"
#include "ui/widgets/slow_work.h"

#include <QMenu>

#include <algorithm>

namespace ui {

using app::toQt;

BanksDialog::BanksDialog(app::Learner& learner, QWidget* parent)
    : Dialog(tr("Your banks"), parent), m_learner(&learner), m_banner(new Banner("banksMessage")), m_page(new PageSlot)
{
    resize(em(46), em(30));
    auto* place = new Label(
        "small", tr("Each is a TOML file in %1.").arg(QDir::toNativeSeparators(learner.library().ownFolder())));
    place->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setContent(column({m_banner, {m_page, 1}, place}), {makeCloseButton(tr("Close"))});
    connect(&learner, &app::Learner::replaced, this, &BanksDialog::refresh);
    refresh();
}

void BanksDialog::refresh()
{
    constexpr qsizetype kMostProblems = 50;
    QBoxLayout* list = column({});
    for (const app::BankSummary& bank : app::bankSummaries(m_learner->library())) {
        list->addWidget(makeBank(bank));
    }
    if (list->count() == 0) {
        list->addWidget(new Label("muted", tr("You have none yet. Write a question, or import a file.")));
    }
    if (const QStringList& problems = m_learner->library().problems(); !problems.isEmpty()) {
        const QString more =
            problems.size() > kMostProblems ? tr("\n…and %1 more.").arg(problems.size() - kMostProblems) : QString();
        list->addWidget(
            makeFrame("trap",
                      captioned(tr("Left out, until the file is mended or restored"),
                                new Label("body", problems.mid(0, kMostProblems).join('\n') + more, "bankProblems")),
                      0.8));
    }
    list->addStretch();
    m_page->setPage(makeScroller(list));
}

QWidget* BanksDialog::makeBank(const app::BankSummary& bank)
{
    const QString folder = m_learner->library().ownFolder();
    QPushButton* restore = makeButton(tr("Restore…"), "restoreBank", "quiet");
    restore->setAccessibleName(tr("Restore %1").arg(bank.name));
    restore->setEnabled(!bank.backups.empty());
    connect(restore, &QPushButton::clicked, this, [=, this] { offerBackups(bank, restore); });
    QPushButton* remove = makeButton(tr("Delete"), "deleteBank", "quiet");
    remove->setAccessibleName(tr("Delete %1").arg(bank.name));
    remove->setEnabled(bank.exists);
    connect(remove, &QPushButton::clicked, this, [this, folder, name = bank.name] {
        confirm(this, tr("Delete the bank \"%1\"? Its backups and your answers are kept.").arg(name), tr("Delete"),
                [=, this] { changeBanks(*m_learner, m_banner, [=] { return app::deletionOf(folder, name); }); });
    });
    const QString size = bank.exists ? toQt(sim::counted(bank.questions, "question")) : tr("Deleted");
    return makeFrame(
        "card",
        row({{column({new Label("strong", bank.name, "bankName"), makeTag("small", size, "bankSize")}, 0.1), 1},
             restore,
             remove}),
        0.8);
}

void BanksDialog::offerBackups(const app::BankSummary& bank, QPushButton* button)
{
    const auto sizes = std::make_shared<std::vector<sim::Count>>();
    const auto offer = [=, this] {
        auto* versions = new QMenu(this);
        versions->setAttribute(Qt::WA_DeleteOnClose);
        for (std::size_t index = 0; const app::Backup& backup : bank.backups) {
            const auto change = [=, folder = m_learner->library().ownFolder()] {
                return app::restorationOf(folder, bank.name, backup);
            };
            versions->addAction(
                QString("%1: %2").arg(app::longDate(backup.day), toQt(sim::counted(sizes->at(index++), "question"))),
                this, [this, change] { changeBanks(*m_learner, m_banner, change); });
        }
        versions->popup(button->mapToGlobal(button->rect().bottomLeft()));
    };
    startWork({tr("Reading the backups…"),
               [=](const app::Progress&) {
                   std::ranges::transform(bank.backups, std::back_inserter(*sizes), app::questionsIn);
               },
               offer},
              m_banner);
}

} // namespace ui
