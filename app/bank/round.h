#pragma once

#include "app/bank/question.h"

#include <cstdint>

namespace app {

/// One question as one learner meets it: its options in a shuffled order, and the choice, kept by id.
class Attempt {
public:
    Attempt(Question question, std::uint32_t seed);

    /// Its options are in the order in which they are shown.
    [[nodiscard]] const Question& question() const { return m_question; }
    [[nodiscard]] bool chose(const std::string& id) const { return m_chosen.contains(id); }
    /// How many more options must be chosen; negative if there are too many.
    [[nodiscard]] std::ptrdiff_t stillToChoose() const { return std::ssize(m_question.keys()) - std::ssize(m_chosen); }
    [[nodiscard]] bool revealed() const { return m_revealed; }
    /// Every key, and nothing else.
    [[nodiscard]] bool right() const { return m_revealed && m_chosen == m_question.keys(); }

    /// With one key this replaces the choice; with several it adds or removes. After the reveal it does nothing.
    void choose(const std::string& id);
    /// Does nothing unless as many options are chosen as there are keys.
    void reveal() { m_revealed = stillToChoose() == 0; }

private:
    Question m_question;
    std::set<std::string> m_chosen;
    bool m_revealed = false;
};

/// A pass through some questions, in any order.
class Round {
public:
    /// There must be at least one question.
    Round(const std::vector<Question>& questions, std::uint32_t seed);

    [[nodiscard]] const std::vector<Attempt>& attempts() const { return m_attempts; }
    [[nodiscard]] std::size_t position() const { return m_position; }
    [[nodiscard]] Attempt& current() { return m_attempts[m_position]; }
    [[nodiscard]] std::optional<std::size_t> find(const std::string& id) const;
    /// The first question after this one that is not yet answered, wrapping round.
    [[nodiscard]] std::optional<std::size_t> nextOpen() const;
    [[nodiscard]] std::size_t rightAnswers() const;

    void goTo(std::size_t position) { m_position = std::min(position, m_attempts.size() - 1); }

private:
    std::vector<Attempt> m_attempts;
    std::size_t m_position = 0;
};

} // namespace app
