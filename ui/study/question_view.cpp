#include "ui/study/question_view.h"

#include "app/bank/trial.h"
#include "app/files.h"
#include "ui/study/option_card.h"

#include <QLocale>
#include <QUrl>

namespace ui {
namespace {

using app::toQt;

/// "nvidia.github.io/TensorRT-LLM/…/memory.html"
QString shortAddress(const QUrl& address)
{
    QStringList parts = address.path().split('/', Qt::SkipEmptyParts);
    const qsizetype kept = address.host() == "github.com" ? 2 : 1;
    if (parts.size() > kept + 1) {
        parts = parts.first(kept) + QStringList{"…", parts.last()};
    }
    return (QStringList{address.host()} + parts).join('/');
}

} // namespace

QuestionView::QuestionView(const app::Attempt& attempt, bool offersTwin) : m_keysName(keysName(attempt.question()))
{
    const app::Question& question = attempt.question();
    auto* stem = new Label("stem", toQt(question.stem), "stem");
    QBoxLayout* options = column({}, 0.45);
    for (std::size_t index = 0; index < question.options.size(); ++index) {
        auto* card = new OptionCard(attempt, index);
        connect(card, &OptionCard::clicked, this, [this, index] { emit chosen(index); });
        connect(card, &OptionCard::tryRequested, this, [this, index] { emit tried(index); });
        connect(card, &OptionCard::measureRequested, this, &QuestionView::measureRequested);
        options->addWidget(card);
        m_cards.push_back(card);
    }
    QBoxLayout* page = column({stem, options}, 0.8);
    if (attempt.revealed()) {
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
    Label* trapTitle = makeTag("caption", tr("The trap"));
    trapTitle->setTone(sim::Tone::RuledOut);
    page->addWidget(makeFrame("trap", column({trapTitle, new Label("body", toQt(question.trap), "trap")}, 0.2), 0.8));
    page->addLayout(column(
        {makeTag("caption", tr("The principle")), new Label("body", toQt(question.explanation), "explanation")}, 0.2));
    if (offersTwin) {
        QPushButton* twin = makeButton(tr("Same symptoms, another situation →"), "twin");
        connect(twin, &QPushButton::clicked, this, &QuestionView::twinRequested);
        page->addLayout(row({twin, nullptr}));
    }
    QList<std::pair<QString, QString>> links;
    for (const std::string& source : question.sources) {
        links.emplace_back(shortAddress(QUrl(toQt(source))), toQt(source));
    }
    auto* sources = new LinkLabel("sources");
    sources->setLinks(tr("Model-written. Last model-reviewed on %1. Sources:")
                          .arg(QLocale(QLocale::English).toString(question.reviewed, "d MMMM yyyy")),
                      links, "\n");
    page->addWidget(sources);
}

void QuestionView::showChoice(const app::Attempt& attempt)
{
    for (std::size_t index = 0; index < m_cards.size(); ++index) {
        m_cards[index]->setChecked(attempt.chose(attempt.question().options[index].id));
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
