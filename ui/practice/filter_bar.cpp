#include "ui/practice/filter_bar.h"

#include "app/files.h"
#include "app/reference/primer.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QGridLayout>
#include <QSet>

namespace ui {

using app::toQt;

namespace {

/// In the list of kinds, the user's banks follow these.
constexpr int kKinds = 3;

} // namespace

FilterBar::FilterBar(const app::Learner& learner)
    : m_domain(makeList(tr("Domain"), "domain", {tr("All domains")})),
      m_objective(makeList(tr("Objective"), "objective")),
      m_status(makeList(tr("Your history"), "status",
                        {tr("Seen or not"), tr("Unseen"), tr("Missed"), tr("Flagged"), tr("Due for review")})),
      m_difficulty(
          makeList(tr("Difficulty"), "difficulty", {tr("Any difficulty"), tr("Easy"), tr("Medium"), tr("Hard")})),
      m_kind(makeList(tr("Kind"), "kind", {tr("Any kind"), tr("Has a lab"), tr("Calculation drills")}))
{
    for (const app::Domain& each : app::kDomains) {
        m_domain->addItem(toQt(each.name));
    }
    listObjectives();
    listBanks(learner.library());
    connect(&learner, &app::Learner::replaced, this, [this, &learner] { listBanks(learner.library()); });
    connect(m_domain, &QComboBox::activated, this, &FilterBar::listObjectives);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(em(0.8));
    grid->setVerticalSpacing(em(0.6));
    for (const auto& [list, line, place] :
         {std::tuple(m_domain, 0, 0), {m_objective, 0, 1}, {m_status, 1, 0}, {m_difficulty, 1, 1}, {m_kind, 1, 2}}) {
        connect(list, &QComboBox::activated, this, &FilterBar::changed);
        grid->addLayout(captioned(list->accessibleName(), list), line, place, 1, list == m_objective ? 2 : 1);
        grid->setColumnStretch(place, 1);
    }
}

const app::Domain* FilterBar::domain() const
{
    return m_domain->currentIndex() > 0 ? &app::kDomains.at(m_domain->currentIndex() - 1) : nullptr;
}

void FilterBar::listObjectives()
{
    m_objective->clear();
    m_objective->addItem(tr("All objectives"));
    for (const app::Primer& primer : app::primers()) {
        if (domain() == nullptr || app::domainOf(primer.objective) == domain()) {
            m_objective->addItem(toQt(primer.objective + "  " + primer.title), toQt(primer.objective));
        }
    }
}

void FilterBar::listBanks(const app::Library& library)
{
    const QString chosen = m_kind->currentText();
    while (m_kind->count() > kKinds) {
        m_kind->removeItem(kKinds);
    }
    QSet<QString> listed;
    for (const app::Entry& entry : library.entries()) {
        if (entry.own() && !listed.contains(entry.bank)) {
            listed << entry.bank;
            m_kind->addItem(tr("Your bank: %1").arg(entry.bank), entry.bank);
        }
    }
    m_kind->setCurrentIndex(std::max(0, m_kind->findText(chosen)));
}

app::Filter FilterBar::filter() const
{
    return {.domain = domain(),
            .objective = m_objective->currentData().toString().toStdString(),
            .difficulty = std::array{"", "easy", "medium", "hard"}.at(m_difficulty->currentIndex()),
            .status = static_cast<app::Filter::Status>(m_status->currentIndex()),
            .kind = static_cast<app::Filter::Kind>(m_kind->currentIndex() < kKinds ? m_kind->currentIndex() : 0),
            .bank = m_kind->currentData().toString()};
}

} // namespace ui
