#include "ui/study/round_summary.h"

#include "app/files.h"
#include "ui/widgets/controls.h"

namespace ui {

RoundSummary::RoundSummary(app::Round& round)
{
    auto* score = new Label("title", {}, "score");
    QBoxLayout* list = column({score}, 0.6);
    int answered = 0;
    int right = 0;
    for (std::size_t position = 0; position < round.size(); ++position) {
        if (!round.answered(position)) {
            continue;
        }
        const app::Attempt& attempt = round.at(position);
        const app::Question& question = attempt.question();
        ++answered;
        right += attempt.right() ? 1 : 0;
        const QString name = tr("%1 Question %2").arg(attempt.right() ? "✓" : "✗").arg(position + 1);
        Label* mark = makeTag("strong", attempt.guessed() ? tr("%1, a guess").arg(name) : name);
        mark->setTone(attempt.right() ? sim::Tone::Good : sim::Tone::Bad);
        QPushButton* review = makeButton(tr("Review"), "review", "quiet");
        review->setAccessibleName(tr("Review question %1").arg(position + 1));
        connect(review, &QPushButton::clicked, this, [this, position] { emit reviewRequested(position); });
        auto* trap = new Label("body", question.trap.empty() ? app::toQt(question.stem)
                                                             : tr("The trap: %1").arg(app::toQt(question.trap)));
        list->addWidget(makeFrame(
            "inset",
            column({row({mark, makeTag("small", app::toQt(app::topicOf(question))), nullptr, review}), trap}, 0.1),
            0.8));
    }
    score->setPlain(tr("%1 of %2 right").arg(right).arg(answered));
    setAccessibleName(score->plain());
    list->addStretch();
    setLayout(column({makeScroller(list)}));
}

} // namespace ui
