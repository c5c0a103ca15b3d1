#include "ui/today/today_screen.h"

#include "app/files.h"
#include "app/study/selection.h"
#include "app/study/wording.h"
#include "ui/lessons/lessons_card.h"
#include "ui/theme/theme.h"
#include "ui/today/goals_form.h"
#include "ui/widgets/page_slot.h"

namespace ui {
namespace {

using app::toQt;

constexpr double kPadding = 1.4;

QWidget* makeTile(const QString& caption, const app::Statement& statement, const char* name,
                  QPushButton* action = nullptr)
{
    QBoxLayout* content = column({makeTag("caption", caption), new Label("title", toQt(statement.headline), name),
                                  new Label("muted", toQt(statement.detail)), nullptr},
                                 0.3);
    if (action != nullptr) {
        content->addSpacing(em(0.3));
        content->addLayout(row({action, nullptr}));
    }
    QFrame* tile = makeFrame("card", content, kPadding);
    tile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return tile;
}

} // namespace

TodayScreen::TodayScreen(app::Learner& learner)
    : Screen(learner, "today"),
      m_banner(new Banner("todayMessage")),
      m_slot(new PageSlot),
      m_goals(new GoalsForm(learner, m_banner))
{
    setAccessibleName(tr("Today"));
    auto* blueprint = new Label(
        "small",
        tr("NVIDIA publishes no pass mark, so the target is your own. The domains and their weights follow "
           "third-party copies of NVIDIA's study guide of September 2025; check NVIDIA's exam page for changes."));
    QFrame* goals = makeFrame("card", column({m_goals, blueprint}, 0.8), kPadding);
    auto* lessons = new LessonsCard;
    connect(lessons, &LessonsCard::chosen, this, &TodayScreen::lessonRequested);
    setLayout(centred(makeScroller(column({m_banner, m_slot, lessons, goals, nullptr}, 0.8))));
}

void TodayScreen::refresh()
{
    m_goals->refresh();
    m_slot->setPage(record().answers().empty() ? makeWelcome() : makePlan(app::planFor(record(), learner().today())));
}

QWidget* TodayScreen::makeWelcome()
{
    QPushButton* start = makeButton(tr("Start the diagnostic"), "start", "primary");
    QPushButton* tour = makeButton(tr("See the lab first"), "tour");
    connect(start, &QPushButton::clicked, this, &TodayScreen::startDiagnostic);
    connect(tour, &QPushButton::clicked, this, [this] { emit roundRequested(app::tour(learner().library())); });
    return makeFrame(
        "card",
        column({new Label("hero", tr("Answer it, see it, measure it"), "headline"),
                new Label("stem",
                          tr("Study for NVIDIA's NCP-GENL exam. Each answer shows why every option is right or wrong, "
                             "and many let you try the options on a live chart of GPU memory.")),
                new Label("muted",
                          tr("The diagnostic has two questions from each of the ten domains, and you can stop at any "
                             "time. It tells Headroom where to begin.")),
                row({start, tour, nullptr})},
               0.9),
        kPadding);
}

QWidget* TodayScreen::makePlan(const app::Plan& plan)
{
    const app::Statement now = app::planStatement(plan);
    const bool done = plan.reviews.empty() && plan.fresh.empty();
    QPushButton* start = makeButton(done ? tr("Practise some more") : tr("Start"), "start", "primary");
    connect(start, &QPushButton::clicked, this, [this, plan, done] {
        if (done) {
            const app::Entries due = app::matching(record(), {.status = app::Filter::Status::Due}, learner().today());
            due.empty() ? practiseWeakest() : practise(due);
        } else {
            emit roundRequested(plan.round(learner().nextSeed()));
        }
    });
    QBoxLayout* actions = row({start, nullptr});
    if (!app::diagnostic(record(), 0).empty()) {
        QPushButton* finish = makeButton(tr("Finish the diagnostic"), "finishDiagnostic");
        connect(finish, &QPushButton::clicked, this, &TodayScreen::startDiagnostic);
        actions->insertWidget(1, finish);
    }
    QFrame* hero = makeFrame(
        "card",
        column({makeTag("caption", app::longDate(learner().today())), new Label("hero", toQt(now.headline), "headline"),
                new Label("muted", toQt(now.detail), "planDetail"), actions},
               0.7),
        kPadding);
    return makeGroup(column({hero, makeTiles(plan)}, 0.8));
}

QLayout* TodayScreen::makeTiles(const app::Plan& plan)
{
    QPushButton* weakest = nullptr;
    if (record().evidence().weakest() != nullptr) {
        weakest = makeButton(tr("Practise it"), "practiseWeakest");
        weakest->setAccessibleName(tr("Practise the weakest domain"));
        connect(weakest, &QPushButton::clicked, this, &TodayScreen::practiseWeakest);
    }
    QPushButton* exam = makeButton(tr("Take a mock exam"), "takeExam");
    connect(exam, &QPushButton::clicked, this, &TodayScreen::examRequested);
    return row({{makeTile(tr("Readiness"), app::readinessStatement(record(), learner().today()), "readiness"), 1},
                {makeTile(tr("Weakest domain"), app::weakestStatement(record()), "weakest", weakest), 1},
                {makeTile(tr("Exam"), app::examStatement(record(), plan), "daysLeft", exam), 1}},
               0.8);
}

void TodayScreen::startDiagnostic()
{
    emit roundRequested(app::diagnostic(record(), learner().nextSeed()));
}

void TodayScreen::practiseWeakest()
{
    practise(app::matching(record(), {.domain = record().evidence().weakest()}, learner().today()), 10);
}

} // namespace ui
