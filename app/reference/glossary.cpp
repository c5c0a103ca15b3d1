#include "app/reference/glossary.h"

#include "app/bank/words.h"
#include "app/files.h"

#include <algorithm>

namespace app {
namespace {

const std::vector<const Term*>& allTerms()
{
    static const auto all = [] {
        std::vector<const Term*> terms;
        for (const Primer& primer : primers()) {
            std::ranges::transform(primer.terms, std::back_inserter(terms), [](const Term& term) { return &term; });
        }
        std::ranges::sort(terms, {}, [](const Term* term) { return toQt(term->name).toLower(); });
        return terms;
    }();
    return all;
}

QStringList namesOf(const Term& term)
{
    QStringList names{toQt(term.name)};
    std::ranges::transform(term.also, std::back_inserter(names), toQt);
    return names;
}

/// Words between spaces, so that a name matches only as a whole.
QString spaced(std::string_view text)
{
    return ' ' + wordsOf(text).join(' ').replace('-', ' ') + ' ';
}

} // namespace

std::vector<const Term*> searchGlossary(const QString& query)
{
    const QStringList words = query.split(' ', Qt::SkipEmptyParts);
    const auto holdsAll = [&](const QString& text) {
        return std::ranges::all_of(words,
                                   [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    std::vector<const Term*> found;
    std::ranges::copy_if(allTerms(), std::back_inserter(found), [&](const Term* term) {
        return holdsAll(namesOf(*term).join(' ') + ' ' + toQt(term->meaning));
    });
    std::ranges::stable_sort(found, std::greater(), [&](const Term* term) {
        const QStringList names = namesOf(*term);
        return std::pair(names.contains(query.trimmed(), Qt::CaseInsensitive), holdsAll(names.join(' ')));
    });
    return found;
}

std::vector<const Term*> termsIn(const Question& question)
{
    QString text = spaced(question.stem) + spaced(question.trap) + spaced(question.explanation);
    for (const Option& option : question.options) {
        text += spaced(option.text) + spaced(option.why);
    }
    std::vector<const Term*> found;
    std::ranges::copy_if(allTerms(), std::back_inserter(found), [&](const Term* term) {
        return std::ranges::any_of(namesOf(*term), [&](const QString& name) {
            const QString whole = spaced(name.toStdString());
            return text.contains(whole) || text.contains(whole.chopped(1) + "s ");
        });
    });
    return found;
}

} // namespace app
