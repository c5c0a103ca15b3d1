#include "app/bank/round.h"

#include <algorithm>
#include <random>

namespace app {

Attempt::Attempt(Question question, std::uint32_t seed) : m_question(std::move(question))
{
    std::ranges::shuffle(m_question.options, std::mt19937(seed));
}

void Attempt::choose(const std::string& id)
{
    if (m_revealed) {
        return;
    }
    if (m_question.keys().size() == 1) {
        m_chosen = {id};
    } else if (m_chosen.erase(id) == 0) {
        m_chosen.insert(id);
    }
}

Round::Round(const std::vector<Question>& questions, std::uint32_t seed)
{
    std::mt19937 seeds(seed);
    m_attempts.reserve(questions.size());
    for (const Question& question : questions) {
        m_attempts.emplace_back(question, static_cast<std::uint32_t>(seeds()));
    }
}

std::optional<std::size_t> Round::find(const std::string& id) const
{
    const auto found = std::ranges::find_if(m_attempts, [&](const Attempt& each) { return each.question().id == id; });
    return found == m_attempts.end() ? std::nullopt : std::optional<std::size_t>(found - m_attempts.begin());
}

std::optional<std::size_t> Round::nextOpen() const
{
    for (std::size_t step = 1; step < m_attempts.size(); ++step) {
        if (const std::size_t at = (m_position + step) % m_attempts.size(); !m_attempts[at].revealed()) {
            return at;
        }
    }
    return std::nullopt;
}

std::size_t Round::rightAnswers() const
{
    return std::ranges::count_if(m_attempts, &Attempt::right);
}

} // namespace app
