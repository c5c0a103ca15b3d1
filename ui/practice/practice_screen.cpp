#include "ui/practice/practice_screen.h"

#include "app/files.h"
#include "app/study/exam_paper.h"
#include "sim/text.h"
#include "ui/practice/filter_bar.h"

#include <QComboBox>

namespace ui {

PracticeScreen::PracticeScreen(app::Learner& learner)
    : Screen(learner, "practice"),
      m_filters(new FilterBar(learner)),
      m_count(new Label("strong", {}, "count")),
      m_reserved(new Label("small")),
      m_start(makeButton(tr("Start"), "start", "primary"))
{
    setAccessibleName(tr("Practice"));
    QComboBox* length = makeList(tr("Length of the round"), "length");
    for (const int questions : {10, 20, 40}) {
        length->addItem(tr("Up to %1 questions").arg(questions), questions);
    }
    length->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_count->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    connect(m_filters, &FilterBar::changed, this, &PracticeScreen::refresh);
    connect(m_start, &QPushButton::clicked, this,
            [this, length] { practise(matches(), length->currentData().toUInt()); });
    QBoxLayout* content = column({new Label("hero", tr("Practice")),
                                  new Label("muted", tr("Choose what to practise. A round takes your misses and due "
                                                        "reviews first, and then unseen questions.")),
                                  m_filters, row({{m_count, 1}, length, m_start}, 0.8), m_reserved},
                                 1);
    setLayout(centred(column({makeFrame("card", content, 1.4), nullptr})));
}

app::Entries PracticeScreen::matches() const
{
    return app::matching(record(), m_filters->filter(), learner().today());
}

void PracticeScreen::refresh()
{
    const auto count = std::ssize(matches());
    m_count->setPlain(count > 0 ? app::toQt(sim::counted(count, "question"))
                                : tr("No question matches. Widen a filter."));
    m_start->setEnabled(count > 0);
    m_reserved->setVisible(record().formsLeft() > 0);
    m_reserved->setPlain(
        tr("%1 more are kept back for mock exams, until you sit those or release them under Mock exam.")
            .arg(record().formsLeft() * app::kFullExamQuestions));
}

} // namespace ui
