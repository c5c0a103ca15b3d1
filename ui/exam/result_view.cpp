#include "ui/exam/result_view.h"

#include "app/files.h"
#include "app/study/statistics.h"
#include "app/study/wording.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QGridLayout>
#include <QProgressBar>

namespace ui {

using app::toQt;

QLayout* ResultView::makeDomainTable(const app::Exam& exam)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(em(1.2));
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(1, 1);
    grid->addWidget(makeTag("caption", tr("Domain")), 0, 0);
    grid->addWidget(makeTag("caption", tr("Right")), 0, 2, Qt::AlignRight);
    grid->addWidget(makeTag("caption", tr("Time")), 0, 3, Qt::AlignRight);
    for (const app::Domain& domain : app::kDomains) {
        const app::Tally tally = exam.tally(&domain);
        if (tally.asked == 0) {
            continue;
        }
        auto* bar = new QProgressBar;
        bar->setRange(0, tally.asked);
        bar->setValue(tally.right);
        bar->setTextVisible(false);
        bar->setAccessibleName(toQt(domain.name));
        const int line = grid->rowCount();
        grid->addWidget(makeTag("body", toQt(domain.name)), line, 0);
        grid->addWidget(bar, line, 1);
        grid->addWidget(makeTag("strong", tr("%1 of %2").arg(tally.right).arg(tally.asked), "domainScore"), line, 2,
                        Qt::AlignRight);
        grid->addWidget(makeTag("muted", toQt(app::clockTime(tally.millis))), line, 3, Qt::AlignRight);
        QPushButton* practise = makeButton(tr("Practise"), "practiseDomain", "quiet");
        practise->setAccessibleName(
            tr("Practise %1: %2 of %3 right").arg(toQt(domain.name)).arg(tally.right).arg(tally.asked));
        connect(practise, &QPushButton::clicked, this, [this, &domain] { emit domainRequested(&domain); });
        grid->addWidget(practise, line, 4);
    }
    return grid;
}

ResultView::ResultView(const app::Exam& exam, const app::StudyRecord& record)
{
    constexpr int kColumns = 13;
    auto* squares = new QGridLayout;
    squares->setSpacing(em(0.3));
    for (int place = 0; place < kColumns; ++place) {
        squares->setColumnStretch(place, 1);
    }
    for (int index = 0; index < std::ssize(exam.items); ++index) {
        const app::ExamItem& item = exam.items[index];
        const app::Entry* entry = record.library().find(item.question);
        QPushButton* square =
            makeButton(QString("%1 %2").arg(item.right ? "✓" : "✗").arg(index + 1), "breakdown", "square");
        square->setProperty("tone", item.right ? "good" : "bad");
        square->setAccessibleName(tr("Question %1, %2").arg(index + 1).arg(item.right ? tr("right") : tr("wrong")));
        square->setEnabled(entry != nullptr);
        if (entry != nullptr) {
            m_squares[entry] = square;
        }
        connect(square, &QPushButton::clicked, this, [this, entry] { emit breakdownRequested(entry); });
        squares->addWidget(square, index / kColumns, index % kColumns);
    }
    QPushButton* misses = makeButton(tr("Practise the misses"), "practiseMisses");
    QPushButton* done = makeButton(tr("Done"), "done", "primary");
    misses->setEnabled(!app::missedIn(exam, record.library()).empty());
    connect(misses, &QPushButton::clicked, this, &ResultView::missesRequested);
    connect(done, &QPushButton::clicked, this, &ResultView::closed);

    const app::Statement result = app::resultStatement(exam, record.goals());
    setAccessibleName(toQt(result.headline));
    QBoxLayout* page =
        column({column({new Label("hero", toQt(result.headline), "score"),
                        new Label("muted", toQt(result.detail), "resultDetail")},
                       0.3),
                makeDomainTable(exam), captioned(tr("Choose a question to see its breakdown"), squares), nullptr},
               1.1);
    setLayout(centred(makeFrame("card", column({{makeScroller(page), 1}, row({nullptr, misses, done})}), 1.4)));
}

} // namespace ui
