#include "ui/exam/exam_screen.h"

#include "app/files.h"
#include "app/study/exam_paper.h"
#include "app/study/selection.h"
#include "app/study/statistics.h"
#include "app/study/wording.h"
#include "ui/exam/result_view.h"
#include "ui/exam/sitting_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/page_slot.h"

#include <QComboBox>

namespace ui {

using app::toQt;

ExamScreen::ExamScreen(app::Learner& learner)
    : Screen(learner, "exam"), m_banner(new Banner("examSetUpMessage")), m_slot(new PageSlot)
{
    setAccessibleName(tr("Mock exam"));
    setLayout(column({m_banner, {m_slot, 1}}));
    connect(&learner, &app::Learner::replaced, this, [this] {
        m_sitting.clear();
        setFocusProxy(nullptr);
        m_shown.reset();
        m_opened = nullptr;
        m_slot->setPage(new QWidget);
    });
}

void ExamScreen::pause()
{
    if (m_sitting) {
        m_sitting->pause();
    }
}

void ExamScreen::refresh()
{
    if (const app::Exam* exam = record().openExam()) {
        if (!m_sitting) {
            m_slot->setPage(makePaused(*exam));
        }
        return;
    }
    m_sitting.clear();
    setFocusProxy(nullptr);
    if (m_shown && *m_shown < record().exams().size()) {
        showResult(*m_shown);
    } else {
        m_shown.reset();
        m_slot->setPage(makeGroup(centred(makeScroller(column({makeSetUp(), makeHistory(), nullptr}, 0.8)))));
    }
}

QWidget* ExamScreen::makeSetUp()
{
    QComboBox* length = makeList(tr("Length"), "examLength");
    for (const int questions : {app::kFullExamQuestions, 33, 16}) {
        length->addItem(tr("%1 questions").arg(questions), questions);
    }
    QComboBox* extra = makeList(tr("Extra time"), "extraTime");
    for (const int percent : {0, 25, 50, 100}) {
        extra->addItem(percent == 0 ? tr("None") : tr("%1% more").arg(percent), percent);
    }
    const auto options = [=] { return app::ExamOptions{length->currentData().toInt(), extra->currentData().toInt()}; };
    auto* paper = new Label("strong", {}, "paper");
    paper->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    const auto describe = [=, this] {
        const bool reserved = options().questions == app::kFullExamQuestions && record().nextForm() > 0;
        paper->setPlain(tr("%1 minutes. ").arg(options().minutes()) +
                        (reserved ? tr("Form %1, which has been kept out of your practice.").arg(record().nextForm())
                                  : tr("Drawn from the bank, unseen questions first.")));
    };
    connect(length, &QComboBox::currentIndexChanged, paper, describe);
    connect(extra, &QComboBox::currentIndexChanged, paper, describe);
    describe();

    QPushButton* start = makeButton(tr("Start the exam"), "start", "primary");
    connect(start, &QPushButton::clicked, this, [=, this] {
        const app::Exam exam = app::setExam(record(), options(), learner().nextSeed());
        if (m_banner->attempt([&] { learner().save(app::event::kExamStart, exam.start()); }) &&
            record().openExam() != nullptr) {
            sit();
        }
    });
    QBoxLayout* page = column(
        {new Label("hero", tr("Mock exam")),
         new Label("muted", tr("Timed, and weighted like the real exam. There is no feedback, and the rest of Headroom "
                               "is shut, until you finish. If you quit, your answers and your time are kept.")),
         row({{captioned(length->accessibleName(), length), 1}, {captioned(extra->accessibleName(), extra), 1}}, 0.8),
         row({{paper, 1}, start})},
        1);
    if (const int left = record().formsLeft(); left > 0) {
        QPushButton* release = makeButton(tr("Release to practice…"), "release", "quiet");
        connect(release, &QPushButton::clicked, this, [this] {
            confirm(
                this,
                tr("Add the reserved questions to your practice? They cannot be reserved again, so later mock exams "
                   "may hold questions that you have seen."),
                tr("Release"), [this] { m_banner->attempt([this] { learner().releaseForms(); }); });
        });
        page->addLayout(
            row({makeTag("small", tr("%1 questions are reserved for full forms.").arg(left * app::kFullExamQuestions)),
                 release, nullptr}));
    }
    return makeFrame("card", page, 1.4);
}

QWidget* ExamScreen::makeHistory()
{
    constexpr std::size_t kMostListed = 30;
    const std::vector<app::Exam>& exams = record().exams();
    QBoxLayout* list = column({makeTag("caption", tr("Your results"))}, 0.3);
    if (exams.empty()) {
        list->addWidget(
            new Label("muted", tr("None yet. Each exam that you finish is kept here, with its score by domain.")));
    }
    for (std::size_t age = 0; age < std::min(exams.size(), kMostListed); ++age) {
        const std::size_t number = exams.size() - 1 - age;
        const app::Exam& exam = exams[number];
        const QString score = toQt(app::resultStatement(exam, record().goals()).headline);
        const QString day = app::longDate(exam.ended.value_or(app::Moment()).day());
        QPushButton* open = makeButton(tr("Open"), "openResult", "quiet");
        open->setAccessibleName(tr("Open the result of %1: %2").arg(day, score));
        connect(open, &QPushButton::clicked, this, [this, number] { showResult(number); });
        list->addLayout(row({makeTag("strong", score),
                             makeTag("muted", tr("%1 · %2 seen before").arg(day).arg(exam.seenBefore)), nullptr, open},
                            1));
    }
    return makeFrame("card", list, 1.4);
}

QWidget* ExamScreen::makePaused(const app::Exam& exam) const
{
    QPushButton* resume = makeButton(tr("Resume"), "resume", "primary");
    connect(resume, &QPushButton::clicked, this, &ExamScreen::sit);
    const QString left = tr("Your answers are kept, and %1 is left. The clock starts again when you resume.")
                             .arg(toQt(app::clockTime(exam.millisLeft())));
    QFrame* card = makeFrame("card",
                             column({new Label("hero", tr("You have an exam under way")),
                                     new Label("muted", left, "timeKept"), row({resume, nullptr})},
                                    1),
                             1.4);
    return makeGroup(centred(column({card, nullptr})));
}

void ExamScreen::sit()
{
    m_shown = record().exams().size() - 1;
    m_sitting = new SittingView(learner());
    m_slot->setPage(m_sitting);
    setFocusProxy(m_sitting);
    setFocus();
}

void ExamScreen::showResult(std::size_t number)
{
    m_shown = number;
    auto* view = new ResultView(record().exams().at(number), record());
    connect(view, &ResultView::breakdownRequested, this, [this, number, view](const app::Entry* entry) {
        m_opened = entry;
        setFocusProxy(view->squareOf(entry));
        emit breakdownRequested(record().exams().at(number), *entry);
    });
    connect(view, &ResultView::missesRequested, this, [this, number] {
        practise(app::missedIn(record().exams().at(number), record().library()), app::kFullExamQuestions);
    });
    connect(view, &ResultView::domainRequested, this, [this](const app::Domain* domain) {
        practise(app::matching(record(), {.domain = domain}, learner().today()), 10);
    });
    connect(view, &ResultView::closed, this, [this] {
        m_shown.reset();
        m_opened = nullptr;
        refresh();
    });
    m_slot->setPage(view);
    setFocusProxy(view->squareOf(m_opened));
    (focusProxy() != nullptr ? focusProxy() : m_slot)->setFocus();
}

} // namespace ui
