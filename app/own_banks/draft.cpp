#include "app/own_banks/draft.h"

#include "app/bank/check.h"
#include "app/bank/own_file.h"
#include "app/bank/question_writer.h"
#include "app/exchange/reading.h"
#include "app/files.h"

#include <QRegularExpression>
#include <QUuid>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace app {
namespace {

constexpr std::string_view kBankLead = "# For the bank: ";

QString draftFolder(const Library& library)
{
    return library.ownFolder() + "-drafts";
}

void addBlankOption(Question& question)
{
    question.options.push_back({.id = freeOptionId(question.options)});
}

Question startingFrom(const Entry* entry)
{
    if (entry == nullptr) {
        Question question{.id = "own-" + QUuid::createUuid().toString(QUuid::Id128).left(12).toStdString(),
                          .difficulty = "medium",
                          .own = true};
        while (question.options.size() < 4) {
            addBlankOption(question);
        }
        return question;
    }
    Question question = writtenQuestion(*entry);
    question.own = true;
    question.reviewed = {};
    // Braces that were text stay so when a scenario is added.
    question.literal = question.literal || (!question.situation && questionAsToml(question).contains('{'));
    return question;
}

QString bankFor(const Entry* entry)
{
    if (entry == nullptr) {
        return "My questions";
    }
    return entry->own() ? entry->bank : "Edited copies";
}

/// As it will be saved: tidy, and without the options that were never filled in.
Question finished(Question question)
{
    tidy(question);
    std::erase(question.sources, "");
    std::erase_if(question.options, [](const Option& option) {
        return option.text.empty() && option.why.empty() && !option.correct && !option.after;
    });
    return question;
}

} // namespace

Draft::Draft(const Library& library, const Entry* entry) : Draft(library, startingFrom(entry), bankFor(entry)) {}

Draft::Draft(const Library& library, Question question, QString bank)
    : m_now(std::move(question)),
      m_bank(std::move(bank)),
      m_original(questionAsToml(m_now)),
      m_path(bankPath(draftFolder(library), toQt(m_now.id).left(100))),
      m_lock(m_path + ".lock")
{
    QDir().mkpath(draftFolder(library));
    // However old the lock, Qt leaves it alone while the system says that its owner holds it.
    m_lock.setStaleLockTime(0);
    if (!m_lock.tryLock() && m_lock.error() == QLockFile::LockFailedError) {
        throw sim::InputError("This question is open in another editor.");
    }
    m_keeper.setSingleShot(true);
    m_keeper.setInterval(500);
    m_keeper.callOnTimeout(this, &Draft::keep);
}

Draft::~Draft()
{
    if (m_keeper.isActive()) {
        blockSignals(true);
        keep();
    }
}

std::unique_ptr<Draft> Draft::recover(const Library& library)
{
    for (const QString& path : ownFilesIn(draftFolder(library))) {
        try {
            const std::string text = readText(path);
            const std::vector<Passage> passages = passagesOf(text);
            if (text.starts_with(kBankLead) && !passages.empty()) {
                const QString bank = toQt(text.substr(kBankLead.size(), text.find('\n') - kBankLead.size()));
                std::unique_ptr<Draft> draft(new Draft(library, readPassage(passages.front(), Rules::Draft), bank));
                draft->m_original.clear();
                return draft;
            }
        } catch (const sim::InputError&) {
            continue; // It is open elsewhere, or damaged. Either way it stays.
        }
    }
    return nullptr;
}

bool Draft::modified() const
{
    return questionAsToml(m_now) != m_original;
}

void Draft::keep()
{
    try {
        if (modified()) {
            writeText(m_path, fmt::format("{}{}\n{}\n{}\n", kBankLead, bankNameFor({}, m_bank).toStdString(),
                                          kOwnFileHeading, questionAsToml(m_now)));
        } else {
            discard();
        }
    } catch (const std::runtime_error& error) {
        emit notKept(error.what());
    }
}

void Draft::discard()
{
    m_keeper.stop();
    QFile::remove(m_path);
}

void Draft::setBank(const QString& bank)
{
    m_bank = bank;
    m_keeper.start();
}

void Draft::edit(const std::function<void(Question&)>& change, const QString& field)
{
    Question next = m_now;
    change(next);
    if (std::exchange(m_field, field) != field || field.isEmpty()) {
        m_past.push_back(m_now);
    }
    m_now = std::move(next);
    m_future.clear();
    if (!m_keeper.isActive()) {
        m_keeper.start();
    }
    emit changed(field.isEmpty());
}

void Draft::travel(std::vector<Question>& from, std::vector<Question>& to)
{
    if (!from.empty()) {
        to.push_back(std::exchange(m_now, std::move(from.back())));
        from.pop_back();
        m_field.clear();
        m_keeper.start();
        emit changed(true);
    }
}

void Draft::addOption()
{
    if (m_now.options.size() < kMostOptions) {
        edit(addBlankOption);
    }
}

void Draft::takeScenario(const sim::Scenario& scenario)
{
    edit([&](Question& question) {
        Situation situation = question.situation.value_or(Situation());
        for (Option& option : question.options) {
            if (option.after) {
                sim::Scenario after = scenario;
                sim::copyDifferences(situation.scenario, *option.after, after);
                option.after = sim::differences(scenario, after).empty() ? std::nullopt : std::optional(after);
            }
        }
        situation.scenario = scenario;
        question.situation = situation;
    });
}

void Draft::removeScenario()
{
    edit([](Question& question) {
        question.situation.reset();
        for (Option& option : question.options) {
            option = {.id = option.id, .text = option.text, .why = option.why, .correct = option.correct};
        }
    });
}

void Draft::takeChange(std::size_t option, const sim::Scenario& scenario)
{
    if (!m_now.situation || sim::differences(m_now.situation->scenario, scenario).empty()) {
        throw sim::InputError("The lab shows the question's own scenario. Move a slider to what this option would do, "
                              "and take it again.");
    }
    edit([&](Question& question) {
        Option& changed = question.options.at(option);
        changed.after = scenario;
        changed.noSlider.clear();
        changed.claims = {};
    });
}

Draft::Review Draft::review() const
{
    Review review{finished(m_now)};
    try {
        checkWhole(review.shown);
        review.shown = asShown(readPassage({1, questionAsToml(review.shown)}));
        review.hints = faultsOf(review.shown);
    } catch (const sim::InputError& error) {
        static const QRegularExpression place(R"(^line \d+(, |: ))");
        review.obstacle = QString(error.what()).remove(place).toStdString();
        review.shown.situation.reset();
    }
    return review;
}

Question Draft::whole() const
{
    if (const std::string obstacle = review().obstacle; !obstacle.empty()) {
        throw sim::InputError("It cannot be saved yet: " + obstacle);
    }
    return finished(m_now);
}

std::string changeInWords(const sim::Scenario& before, const sim::Scenario& after)
{
    std::vector<std::string> parts;
    for (const sim::FieldId id : sim::differences(before, after)) {
        parts.push_back(sim::field(id).label + ' ' + sim::field(id).get(after));
    }
    return fmt::to_string(fmt::join(parts, ", "));
}

} // namespace app
