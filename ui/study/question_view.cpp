#include "ui/study/question_view.h"

#include "app/bank/trial.h"
#include "app/files.h"
#include "app/lessons/lesson.h"
#include "ui/reference/reference_dialog.h"
#include "ui/study/exhibit_view.h"
#include "ui/study/option_card.h"

namespace ui {

using app::toQt;

QuestionView::QuestionView(const app::Attempt& attempt, bool offersTwin, const QString& note)
    : m_keysName(keysName(attempt.question()))
{
    const app::Question& question = attempt.question();
    auto* stem = new Label("stem", toQt(question.stem), "stem");
    setAccessibleName(attempt.revealed() ? resultOf(attempt) : stem->plain());
    QBoxLayout* options = column({}, 0.45);
    for (std::size_t index = 0; index < question.options.size(); ++index) {
        auto* card = new OptionCard(attempt, index);
        connect(card, &OptionCard::clicked, this, [this, index] { emit chosen(index); });
        connect(card, &OptionCard::strikeRequested, this, [this, index] { emit struck(index); });
        connect(card, &OptionCard::tryRequested, this, [this, index] { emit tried(index); });
        connect(card, &OptionCard::measureRequested, this, &QuestionView::measureRequested);
        options->addWidget(card);
        m_cards.push_back(card);
    }
    QBoxLayout* asked = column({stem}, 0.8);
    if (!question.exhibit.empty()) {
        asked->addWidget(new ExhibitView(toQt(question.exhibit)));
    }
    QBoxLayout* page = column({asked, options}, 0.8);
    if (attempt.revealed()) {
        if (!note.isEmpty()) {
            page->addWidget(makeFrame("inset", captioned(tr("Your note"), new Label("body", note, "yourNote")), 0.8));
        }
        addLesson(question, offersTwin, page);
    }
    page->addStretch();
    setLayout(column({makeScroller(page)}));
}

void QuestionView::addLesson(const app::Question& question, bool offersTwin, QBoxLayout* page)
{
    if (question.keys().size() > 1 && app::withAllKeys(question)) {
        m_tryKeys = makeButton(tr("Try %1 together").arg(m_keysName.toLower()), "tryKeys");
        m_tryKeys->setCheckable(true);
        connect(m_tryKeys, &QPushButton::clicked, this, &QuestionView::triedKeys);
        page->insertLayout(1, row({m_tryKeys, nullptr}));
    }
    if (!question.trap.empty()) {
        Label* trapTitle = makeTag("caption", tr("The trap"));
        trapTitle->setTone(sim::Tone::RuledOut);
        page->addWidget(
            makeFrame("trap", column({trapTitle, new Label("body", toQt(question.trap), "trap")}, 0.2), 0.8));
    }
    if (!question.explanation.empty()) {
        page->addLayout(column({makeTag("caption", question.own ? tr("Explanation") : tr("The principle")),
                                new Label("body", toQt(question.explanation), "explanation")},
                               0.2));
    }
    if (offersTwin) {
        QPushButton* twin = makeButton(tr("Same symptoms, another situation →"), "twin");
        connect(twin, &QPushButton::clicked, this, &QuestionView::twinRequested);
        page->addLayout(row({twin, nullptr}));
    }
    page->addLayout(makeReferenceLinks(question));
    if (!question.sources.empty()) {
        auto* sources = new LinkLabel("sources");
        sources->setSources(question.own ? QDate() : question.reviewed, question.sources, "\n");
        page->addWidget(sources);
    }
}

QLayout* QuestionView::makeReferenceLinks(const app::Question& question)
{
    using Page = ReferenceDialog::Page;
    QBoxLayout* links = row({}, 0.4);
    const auto shared = std::make_shared<const app::Question>(question);
    for (const auto& [title, name, page] : {std::tuple(tr("Primer"), "showPrimer", Page::Primer),
                                            {tr("Glossary"), "showGlossary", Page::Glossary},
                                            {tr("Formulas"), "showFormulas", Page::Formulas}}) {
        QPushButton* button = makeButton(title, name, "chip");
        connect(button, &QPushButton::clicked, this,
                [this, shared, which = page] { (new ReferenceDialog(which, shared.get(), window()))->open(); });
        links->addWidget(button);
    }
    links->addStretch();
    return links;
}

QString QuestionView::choiceHint(const app::Attempt& attempt)
{
    const auto keys = attempt.question().keys().size();
    return keys > 1 ? tr("%1 chosen; %2 needed").arg(attempt.chosen().size()).arg(keys) : QString();
}

QString QuestionView::resultOf(const app::Attempt& attempt)
{
    if (attempt.right()) {
        return attempt.guessed() ? tr("✓ Right, by a guess") : tr("✓ Right");
    }
    return tr("✗ %1: the answer is %2")
        .arg(attempt.chosen().empty() ? tr("Left blank") : tr("Wrong"), toQt(app::keyLetters(attempt.question())));
}

void QuestionView::showChoice(const app::Attempt& attempt)
{
    for (std::size_t index = 0; index < m_cards.size(); ++index) {
        const std::string& id = attempt.question().options[index].id;
        m_cards[index]->setChecked(attempt.chose(id));
        m_cards[index]->setStruck(attempt.struck(id));
    }
}

void QuestionView::showTrial(const QString& name)
{
    for (std::size_t index = 0; index < m_cards.size(); ++index) {
        m_cards[index]->setShowing(name == trialName(index));
    }
    if (m_tryKeys != nullptr) {
        m_tryKeys->setChecked(name == m_keysName);
    }
}

QString QuestionView::trialName(std::size_t index)
{
    return tr("With %1").arg(OptionCard::letter(index));
}

QString QuestionView::keysName(const app::Question& question)
{
    return question.keys().size() == 2 ? tr("Both keys") : tr("All keys");
}

} // namespace ui
