#include "app/exchange/sheet_columns.h"

#include "app/bank/question.h"
#include "app/files.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

namespace app {
namespace {

struct Meaning {
    Role role;
    const char* name;
    const char* headers; ///< Other names, as `bare` gives them. Of two in one sheet, the earlier wins.
};

constexpr std::array kMeanings{
    Meaning{Role::Unused, "Not used", ""},
    Meaning{Role::Stem, "Question",
            "questiontext questionstem stem question questions prompt frage pregunta pergunta domanda vraag enonce "
            "вопрос 问题 题目 q"},
    Meaning{Role::Option, "Option", ""},
    Meaning{Role::RightOption, "Right option's text", "optioncorrect"},
    Meaning{Role::Key, "Correct answer",
            "correctanswer correctanswers correctoption correctoptions correctchoice correctletter correctletters "
            "answerletter answerkey answerkeys correct key keys rightanswer answer answers ans solution correctindex "
            "answerindex correctans richtigeantwort richtig losung antwort bonnereponse reponsecorrecte reponse "
            "respuestacorrecta correcta respuesta resposta risposta antwoord ответ 答案"},
    Meaning{Role::Explanation, "Explanation",
            "explanation explanations answerexplanation generalfeedback feedback rationale reason why additionalinfo "
            "erklarung explication explicacion"},
    Meaning{Role::Feedback, "Feedback", ""},
    Meaning{Role::Category, "Category",
            "category topic subject chapter section unit deck kategorie categorie categoria thema tema tags"},
    Meaning{Role::Title, "Title", "title questionname questiontitle name id questionid"},
    Meaning{Role::Kind, "Question type", "type kind"},
    Meaning{Role::Picture, "Picture", "image imagelink imageurl"},
    Meaning{Role::Domain, "Domain", ""},
    Meaning{Role::Objective, "Objective", ""},
    Meaning{Role::Difficulty, "Difficulty", ""},
    Meaning{Role::Exhibit, "Exhibit", ""},
    Meaning{Role::Trap, "Trap", ""},
    Meaning{Role::TrapKind, "Trap kind", ""},
    Meaning{Role::Sources, "Sources", "source reference references"},
    Meaning{Role::KeepOrder, "Keep order", ""},
    Meaning{Role::HeadroomId, "Headroom id", ""},
};

/// In lower case, with only its letters and digits, and no accents.
QString bare(const QString& header)
{
    QString text = header.left(200).normalized(QString::NormalizationForm_KD).toLower();
    return text.removeIf([](QChar each) { return !each.isLetterOrNumber(); });
}

struct Guess {
    Column column;
    qsizetype rank = 0;
    QString word; ///< What stands before an option's letter or number.
    bool numbered = false;
};

Guess guessExactly(const QString& name)
{
    static const QHash<QString, Guess> known = [] {
        QHash<QString, Guess> all;
        for (const auto& [role, label, headers] : kMeanings) {
            for (const QString& header : (headers + (' ' + bare(label))).split(' ', Qt::SkipEmptyParts)) {
                all.insert(header, all.value(header, {{role}, all.size()}));
            }
        }
        all["option"] = all["choice"] = all["distractor"] = {{Role::Option, -1}};
        return all;
    }();
    static const QRegularExpression lettered("^(|option|opt|choice|answer|answeroption|answerchoice|ans|alternative|"
                                             "antwort|reponse|choix|opcion|respuesta|opcao|вариант|选项|"
                                             "(?:wrong|incorrect)(?:answer|option)?|distractor|feedback|why|"
                                             "explanation|rationale)([a-l]|1[0-2]|[1-9])(text|feedback)?$");
    if (const auto found = known.find(name); found != known.end()) {
        return *found;
    }
    const auto match = lettered.match(name);
    if (!match.hasMatch()) {
        return {};
    }
    const QString word = match.captured(1);
    const QString place = match.captured(2);
    const bool feedback =
        match.captured(3) == u"feedback" || QStringList{"feedback", "why", "explanation", "rationale"}.contains(word);
    const bool numbered = place[0].isDigit();
    return {{feedback ? Role::Feedback : Role::Option, numbered ? place.toInt() - 1 : place[0].unicode() - 'a'},
            0,
            word,
            numbered};
}

/// A header may end in advice, as in "Question - max 120 characters".
Guess guess(const std::string& header)
{
    static const QRegularExpression advice(R"(\s[-–—]\s|[(\[\n])");
    const QString text = toQt(header).left(200).trimmed();
    Guess whole = guessExactly(bare(text));
    return whole.column.role != Role::Unused ? whole : guessExactly(bare(text.left(text.indexOf(advice))));
}

/// Settles the headers whose meaning depends on the others.
void settle(std::vector<Guess>& guesses)
{
    const auto anyOption = [&](auto test) {
        return std::ranges::any_of(guesses,
                                   [&](const Guess& each) { return each.column.role == Role::Option && test(each); });
    };
    const bool wrongOnes = anyOption([](const Guess& each) {
        return each.word.startsWith("wrong") || each.word.startsWith("incorrect") || each.word == u"distractor";
    });
    const bool otherOptions =
        anyOption([](const Guess& each) { return each.word != u"answer" && !(each.word.isEmpty() && each.numbered); });
    int unlettered = 0;
    for (Guess& each : guesses) {
        if (each.column.role == Role::Option && each.word == u"answer" && each.numbered && otherOptions) {
            each.column.role = Role::Key; // "Answer 1" and "Answer 2", beside "A" to "D".
        }
        if (each.column.role == Role::Key && wrongOnes) {
            each.column.role = Role::RightOption;
        } else if (each.column.option < 0) {
            each.column.option = unlettered++;
        }
    }
}

} // namespace

std::vector<Column> columnChoices()
{
    std::vector<Column> choices;
    for (const Meaning& meaning : kMeanings) {
        const bool lettered = meaning.role == Role::Option || meaning.role == Role::Feedback;
        for (int option = 0; option < (lettered ? static_cast<int>(kMostOptions) : 1); ++option) {
            choices.push_back({meaning.role, option});
        }
    }
    return choices;
}

std::string nameOf(const Column& column)
{
    const std::string name = kMeanings.at(std::to_underlying(column.role)).name;
    const bool lettered = column.role == Role::Option || column.role == Role::Feedback;
    return lettered ? name + ' ' + static_cast<char>('A' + column.option) : name;
}

const Row* findHeader(const std::vector<Row>& rows)
{
    for (const Row& row : rows | std::views::take(kHeaderRows)) {
        const std::vector<Column> columns = columnsOf(row.cells);
        const auto count = [&](Role role) { return std::ranges::count(columns, role, &Column::role); };
        if (count(Role::Stem) > 0 && (count(Role::Option) >= 2 || count(Role::Key) + count(Role::RightOption) > 0)) {
            return &row;
        }
    }
    return nullptr;
}

std::vector<Column> columnsOf(const std::vector<std::string>& header)
{
    std::vector<Guess> guesses(header.size());
    std::ranges::transform(header, guesses.begin(), guess);
    settle(guesses);
    // Of two columns with one meaning, the better name wins, and then the earlier.
    const auto meaningOf = [](const Guess& each) {
        return std::pair(each.column, each.column.role == Role::Key && each.numbered);
    };
    std::map<std::pair<Column, bool>, const Guess*> best;
    for (const Guess& each : guesses) {
        const Guess*& winner = best[meaningOf(each)];
        winner = winner == nullptr || each.rank < winner->rank ? &each : winner;
    }
    std::vector<Column> columns(header.size());
    std::ranges::transform(guesses, columns.begin(), [&](const Guess& each) {
        const bool lettered = each.column.role == Role::Option || each.column.role == Role::Feedback;
        return best[meaningOf(each)] == &each ? Column{each.column.role, lettered ? each.column.option : 0} : Column();
    });
    return columns;
}

bool keysArePositions(const std::vector<std::string>& header)
{
    static const QRegularExpression telling("^(timelimitsec|timeinseconds|headroomid$|(correct|answer)letters?$)");
    return std::ranges::any_of(header, [](const std::string& name) { return bare(toQt(name)).contains(telling); });
}

} // namespace app
