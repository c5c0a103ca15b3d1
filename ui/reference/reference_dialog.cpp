#include "ui/reference/reference_dialog.h"

#include "app/drills/drill.h"
#include "app/files.h"
#include "app/progress/study_day.h"
#include "app/reference/glossary.h"
#include "sim/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/keyboard.h"

#include <QComboBox>
#include <QLineEdit>
#include <QStackedWidget>
#include <QTabBar>
#include <QTextBrowser>

namespace ui {
namespace {

using app::toQt;

QString escaped(std::string_view text)
{
    return toQt(text).toHtmlEscaped();
}

QString heading(const QString& text)
{
    return "<h4>" + text.toHtmlEscaped() + "</h4>";
}

QString bullets(const std::vector<std::string>& items)
{
    QString html = "<ul>";
    for (const std::string& item : items) {
        html += "<li>" + escaped(item) + "</li>";
    }
    return html + "</ul>";
}

QString definitions(const std::vector<const app::Term*>& terms)
{
    QString html;
    for (const app::Term* term : terms) {
        const std::string also = term->also.empty() ? "" : " (" + sim::listed(term->also) + ")";
        html +=
            QString("<p><b>%1</b><i>%2</i><br>%3</p>").arg(escaped(term->name), escaped(also), escaped(term->meaning));
    }
    return html;
}

QTextBrowser* makeBrowser(const QString& title, const char* name)
{
    auto* browser = new QTextBrowser;
    browser->setObjectName(name);
    browser->setAccessibleName(title);
    browser->setOpenLinks(false);
    browser->document()->setIndentWidth(em(1.2));
    browser->document()->setDefaultStyleSheet(
        QString("h4, i { color: %1; font-style: normal; } b, h4 { font-weight: 600; } h4 { margin: %2px 0 0 0; } "
                "p, ul { margin: %3px 0; } li { margin-bottom: %4px; }")
            .arg(tokens().muted.name())
            .arg(em(0.9))
            .arg(em(0.6))
            .arg(em(0.3)));
    return browser;
}

QWidget* makePrimerPage(const app::Question* question)
{
    QComboBox* list = makeList(ReferenceDialog::tr("Objective"), "primerList");
    for (const app::Primer& primer : app::primers()) {
        list->addItem(toQt(primer.objective + "  " + primer.title), toQt(primer.objective));
    }
    QTextBrowser* text = makeBrowser(ReferenceDialog::tr("Primer"), "primer");
    auto* sources = new LinkLabel("primerSources");
    const auto show = [=] {
        const app::Primer& primer = app::primers().at(list->currentIndex());
        text->setHtml("<p>" + escaped(primer.summary) + "</p>" + bullets(primer.points) +
                      heading(ReferenceDialog::tr("Common mistakes")) + bullets(primer.mistakes));
        sources->setSources(primer.reviewed, primer.sources, " · ");
    };
    list->setCurrentIndex(question != nullptr ? std::max(0, list->findData(toQt(question->objective))) : 0);
    QObject::connect(list, &QComboBox::currentIndexChanged, text, show);
    show();
    return makeGroup(column({list, {text, 1}, sources}));
}

QWidget* makeGlossaryPage(const app::Question* question)
{
    auto* search = new QLineEdit;
    search->setObjectName("glossarySearch");
    search->setPlaceholderText(ReferenceDialog::tr("Search the glossary"));
    search->setAccessibleName(search->placeholderText());
    QTextBrowser* text = makeBrowser(ReferenceDialog::tr("Glossary"), "glossary");
    const auto used = question != nullptr ? app::termsIn(*question) : std::vector<const app::Term*>();
    const auto show = [=] {
        const auto found = app::searchGlossary(search->text());
        const bool leads = search->text().isEmpty() && !used.empty();
        text->setHtml(
            (leads ? heading(ReferenceDialog::tr("In this question")) + definitions(used) +
                         heading(ReferenceDialog::tr("All terms"))
                   : "") +
            (found.empty() ? ReferenceDialog::tr("<p>No term matches. Try fewer words.</p>") : definitions(found)));
    };
    QObject::connect(search, &QLineEdit::textChanged, text, show);
    show();
    return makeGroup(column({search, {text, 1}}));
}

QWidget* makeFormulaPage(const app::Question* question)
{
    QString own;
    QString all;
    for (const app::Drill& drill : app::drills()) {
        const QString entry = QString("<p><b>%1</b> = %2<br><i>%3</i></p>")
                                  .arg(escaped(drill.title), escaped(drill.formula), escaped(drill.principle));
        all += entry;
        own += question != nullptr && question->objective == drill.objective ? entry : "";
    }
    QTextBrowser* text = makeBrowser(ReferenceDialog::tr("Formulas"), "formulas");
    text->setHtml(own.isEmpty() ? all
                                : heading(ReferenceDialog::tr("For this objective")) + own +
                                      heading(ReferenceDialog::tr("All formulas")) + all);
    return makeGroup(column(
        {{text, 1},
         new Label("small", ReferenceDialog::tr(
                                "Each formula has a drill: in Practice, choose the kind \"Calculation drills\"."))}));
}

} // namespace

ReferenceDialog::ReferenceDialog(Page page, const app::Question* question, QWidget* parent)
    : Dialog(tr("Reference"), parent)
{
    QTabBar* tabs = makeTabs(tr("Reference pages"), {tr("Primer"), tr("Glossary"), tr("Formulas")});
    auto* pages = new QStackedWidget;
    for (const auto make : {makePrimerPage, makeGlossaryPage, makeFormulaPage}) {
        pages->addWidget(make(question));
    }
    connect(tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    tabs->setCurrentIndex(static_cast<int>(page));
    setContent(column({tabs, {pages, 1}}), {makeCloseButton(tr("Close"))});
    resize(QSize(em(60), em(52)).boundedTo(parent->window()->size() * 0.94));
    orderTabsByLayout(*this);
    QWidget* search = pages->currentWidget()->findChild<QLineEdit*>();
    (search != nullptr ? search : pages->currentWidget()->findChild<QTextBrowser*>())->setFocus();
}

} // namespace ui
