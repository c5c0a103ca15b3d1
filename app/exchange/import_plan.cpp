#include "app/exchange/import_plan.h"

#include "app/bank/figures.h"
#include "app/bank/question_writer.h"
#include "app/files.h"
#include "sim/text.h"

#include <QCryptographicHash>
#include <QSet>

#include <algorithm>
#include <ranges>
#include <unordered_set>
#include <utility>

namespace app {
namespace {

std::string optionsKey(const Question& question)
{
    auto texts =
        question.options | std::views::transform(&Option::text) | std::ranges::to<std::vector<std::string_view>>();
    std::ranges::sort(texts);
    std::string key;
    std::ranges::for_each(texts, [&](std::string_view text) { key.append(text) += '\0'; });
    return key;
}

std::string contentKey(const Question& question)
{
    return question.stem + '\0' + optionsKey(question);
}

/// Whether one could be an edit of the other: it has the same stem, or half of the same options. True and False are
/// everyone's, so such a question must share half of its words.
bool related(const Question& old, const Question& fresh)
{
    const auto shared = std::ranges::count_if(fresh.options, [&](const Option& option) {
        return std::ranges::contains(old.options, option.text, &Option::text);
    });
    const QStringList before = toQt(old.stem).toLower().split(' ');
    const QStringList after = toQt(fresh.stem).toLower().split(' ');
    const QSet<QString> both = QSet(before.begin(), before.end()) & QSet(after.begin(), after.end());
    const bool alikeInWords = 2 * both.size() >= QSet(after.begin(), after.end()).size();
    return alikeInWords || (fresh.options.size() > 2 && 2 * shared >= std::ssize(fresh.options));
}

/// Finds, for each incoming question, the one in the library that it is a version of.
class Matcher {
public:
    Matcher(Reading& reading, const Library& library, QString bank)
        : m_reading(&reading), m_library(&library), m_bank(std::move(bank)), m_matches(reading.questions.size())
    {
    }

    /// Gives every question its id. Null stands for a new one.
    Entries run()
    {
        std::vector<Incoming>& items = m_reading->questions;
        std::ranges::for_each(items, [&](Incoming& item) { matchById(item); });
        // From the surest sign to the weakest.
        matchBy(contentKey, true);
        matchBy([](const Question& question) { return question.stem; }, false);
        matchBy([](const Question& question) { return question.title; }, false);
        matchBy(optionsKey, false);
        for (Incoming& item : items) {
            if (item.question.id.empty()) {
                giveNewId(item);
            }
        }
        const auto left =
            std::ranges::count_if(m_library->entries(), [&](const Entry& entry) { return isLeft(entry); });
        if (left > 0) {
            m_reading->notes.insert("The bank keeps " + sim::counted(left, "question") +
                                    " that this file does not give.");
        }
        return m_matches;
    }

    const Question& written(const Entry& entry)
    {
        const auto [place, fresh] = m_written.try_emplace(&entry);
        if (fresh) {
            m_reading->reach(m_written.size(), 2 * m_matches.size());
            place->second = writtenQuestion(entry);
            place->second.own = true;
            tidy(place->second);
        }
        return place->second;
    }

private:
    [[nodiscard]] bool isLeft(const Entry& entry) const { return entry.bank == m_bank && !m_taken.contains(entry.id); }

    void match(Incoming& item, const Entry* entry, const std::string& id)
    {
        m_matches[&item - m_reading->questions.data()] = entry;
        m_taken.insert(id);
        item.question.id = id;
    }

    void matchById(Incoming& item)
    {
        const std::string id = std::exchange(item.question.id, {});
        if (id.empty()) {
            return;
        }
        const Entry* entry = m_library->find(id);
        // Two teachers may both have typed the id "q1".
        const bool strangers =
            entry != nullptr &&
            (entry->drill != nullptr ||
             (entry->own() && !entry->overrides && entry->bank != m_bank && !related(written(*entry), item.question)));
        if (strangers || m_taken.contains(id)) {
            item.notes.insert("Another question has its id, " + sim::inQuotes(id) + ", so it has one of its own.");
        } else {
            match(item, entry, id);
        }
    }

    /// Unless the key is `sure`, it must belong to just one question on each side.
    void matchBy(std::string (*keyOf)(const Question&), bool sure)
    {
        std::unordered_map<std::string, std::pair<Entries, std::vector<Incoming*>>> groups;
        for (const Entry& entry : m_library->entries()) {
            if (isLeft(entry)) {
                groups[keyOf(written(entry))].first.push_back(&entry);
            }
        }
        groups.erase("");
        for (Incoming& item : m_reading->questions) {
            if (const auto group =
                    groups.empty() || !item.question.id.empty() ? groups.end() : groups.find(keyOf(item.question));
                group != groups.end()) {
                group->second.second.push_back(&item);
            }
        }
        for (const auto& [key, group] : groups) {
            const auto& [entries, items] = group;
            if (sure ||
                (entries.size() == 1 && items.size() == 1 && related(written(*entries[0]), items[0]->question))) {
                for (std::size_t index = 0; index < std::min(entries.size(), items.size()); ++index) {
                    match(*items[index], entries[index], entries[index]->id);
                }
            }
        }
    }

    /// It follows from the text, so a file that has been renamed still finds its questions.
    void giveNewId(Incoming& item)
    {
        const std::string key = contentKey(item.question);
        const std::string base =
            "q-" +
            QCryptographicHash::hash(QByteArrayView(key), QCryptographicHash::Md5).toHex().left(12).toStdString();
        int& uses = m_uses[base];
        if (uses > 0) {
            item.notes.insert("An earlier question in the file has the same text and options.");
        }
        while (item.question.id.empty()) {
            const std::string id = ++uses == 1 ? base : base + '-' + std::to_string(uses);
            const Entry* entry = m_library->find(id);
            if (!m_taken.contains(id) && (entry == nullptr || contentKey(written(*entry)) == key)) {
                match(item, entry, id);
            }
        }
    }

    Reading* m_reading;
    const Library* m_library;
    QString m_bank;
    Entries m_matches;
    std::unordered_set<std::string> m_taken;
    std::unordered_map<std::string, int> m_uses;
    std::unordered_map<const Entry*, Question> m_written;
};

/// An option takes over the id and the change of the old one with its text, or else of the one in its place.
void inheritOptions(Question& question, const Question& old)
{
    std::set<const Option*> used;
    for (const bool byText : {true, false}) {
        for (Option& option : question.options) {
            const auto found = std::ranges::find_if(old.options, [&](const Option& each) {
                const bool samePlace = &each - old.options.data() == &option - question.options.data();
                return !used.contains(&each) && (byText ? each.text == option.text : samePlace);
            });
            if (option.id.empty() && found != old.options.end()) {
                used.insert(&*found);
                option = {found->id,    option.text,     option.why,   option.correct,
                          found->after, found->noSlider, found->claims};
            }
        }
    }
}

/// Keeps what the file's format cannot hold and, if Headroom did not write it, what was added in the editor.
void inherit(Question& question, const Question& old, bool foreign)
{
    inheritOptions(question, old);
    question.order = old.order;
    question.reviewed = old.reviewed;
    question.twin = old.twin;
    question.situation = old.situation;
    question.keysTogether = old.keysTogether;
    question.exempt = old.exempt;
    question.literal = true;
    if (question.objective.empty() && foreign && (question.domain == nullptr || question.domain == old.domain)) {
        question.domain = old.domain;
        question.objective = old.objective;
    }
    if (foreign) {
        for (const auto text : {&Question::exhibit, &Question::trap, &Question::category}) {
            question.*text = (question.*text).empty() ? old.*text : question.*text;
        }
        question.trapKind = question.trapKind != nullptr ? question.trapKind : old.trapKind;
        question.sources = question.sources.empty() ? old.sources : question.sources;
        question.difficulty = question.difficulty == "medium" ? old.difficulty : question.difficulty;
    }
}

Fate update(Incoming& item, const Entry& entry, Question old, bool ownFormat, bool foreign)
{
    if (!ownFormat) {
        fillFigures(old);
        old.literal = true;
        inherit(item.question, old, foreign);
    }
    if (questionAsToml(item.question) == questionAsToml(old)) {
        return Fate::Unchanged;
    }
    item.notes.insert(entry.own() ? "It replaces " + sim::inQuotes(old.stem) + " in the bank " +
                                        sim::inQuotes(entry.bank.toStdString()) + ", and keeps its history."
                                  : "It becomes your own copy of a built-in question.");
    if (!ownFormat && old.situation) {
        item.notes.insert("It keeps its scenario, but its figures are now typed in.");
    }
    return Fate::Updated;
}

} // namespace

std::string ImportPlan::summary() const
{
    std::vector<std::string> parts;
    for (const auto& [number, word] : {std::pair(count(Fate::New), " new"), std::pair(count(Fate::Updated), " updated"),
                                       std::pair(count(Fate::Unchanged), " unchanged"),
                                       std::pair(sim::Count{std::ssize(file.reading.skipped)}, " skipped")}) {
        if (number > 0) {
            parts.push_back(sim::formatCount(number) + word);
        }
    }
    return parts.empty() ? "no questions" : sim::listed(parts, "and");
}

ImportPlan planImport(const QString& path, const ImportChoices& choices, const ImportTarget& target,
                      const Library& library, const Progress& progress)
{
    const auto part = [&](double start, double length) {
        return progress ? Progress([=](double share) { progress(start + length * share); }) : Progress();
    };
    ImportPlan plan{.file = readImportFile(path, choices, part(0, 0.6)),
                    .bank = bankNameFor(library.ownFolder(),
                                        target.bank.isEmpty() ? QFileInfo(path).completeBaseName() : target.bank)};
    Reading& reading = plan.file.reading;
    auto foreign = reading.questions |
                   std::views::transform([](const Incoming& item) { return item.question.id.empty(); }) |
                   std::ranges::to<std::vector<bool>>();
    reading.progress = part(0.6, 0.2);
    Matcher matcher(reading, library, plan.bank);
    const Entries matches = matcher.run();
    reading.progress = part(0.8, 0.2);
    BankEdits edits(library);
    for (std::size_t index = 0; index < matches.size(); ++index) {
        reading.reach(index, matches.size());
        Incoming& item = reading.questions[index];
        item.question.domain = item.question.domain != nullptr ? item.question.domain : target.domain;
        const Entry* old = matches[index];
        plan.fates.push_back(old == nullptr ? Fate::New
                                            : update(item, *old, matcher.written(*old),
                                                     plan.file.format == Format::Headroom, foreign[index]));
        for (Option& option : item.question.options) {
            option.id = option.id.empty() ? freeOptionId(item.question.options) : option.id;
        }
        if (plan.fates.back() != Fate::Unchanged) {
            edits.put(item.question, plan.bank);
        }
    }
    reading.progress = {};
    plan.change = edits.change("the import of " + QFileInfo(path).fileName());
    return plan;
}

} // namespace app
