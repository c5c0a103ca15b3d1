#pragma once

#include "app/own_banks/bank_change.h"

#include <QLockFile>
#include <QObject>
#include <QTimer>

#include <memory>

namespace app {

/// A question that is being written, with its undo history. Until it is saved or discarded, a copy is kept on disk.
class Draft : public QObject {
    Q_OBJECT

public:
    /// Of an entry, or with null of a new question. Throws InputError if another window has it open.
    Draft(const Library& library, const Entry* entry);
    Draft(const Draft&) = delete;
    Draft(Draft&&) = delete;
    Draft& operator=(const Draft&) = delete;
    Draft& operator=(Draft&&) = delete;
    ~Draft() override;

    /// One that was left unsaved, and that no window has open; null if there is none.
    static std::unique_ptr<Draft> recover(const Library& library);

    [[nodiscard]] const Question& question() const { return m_now; }
    [[nodiscard]] bool modified() const;
    /// Where it goes if it is in no bank yet.
    [[nodiscard]] const QString& bank() const { return m_bank; }
    void setBank(const QString& bank);

    /// Changes in a row that name the same `field` are one step to undo.
    void edit(const std::function<void(Question&)>& change, const QString& field = {});
    void addOption();
    /// Each option keeps its own change, on top of the new scenario.
    void takeScenario(const sim::Scenario& scenario);
    void removeScenario();
    /// Throws InputError if it is the question's scenario, or there is none.
    void takeChange(std::size_t option, const sim::Scenario& scenario);

    [[nodiscard]] bool canUndo() const { return !m_past.empty(); }
    [[nodiscard]] bool canRedo() const { return !m_future.empty(); }
    void undo() { travel(m_past, m_future); }
    void redo() { travel(m_future, m_past); }

    struct Review {
        Question shown;                 ///< As far as it can be, with its figures.
        std::string obstacle;           ///< Why it cannot be saved yet.
        std::vector<std::string> hints; ///< From the bank's checks.
    };
    [[nodiscard]] Review review() const;

    /// As it will be saved. Throws InputError if there is an obstacle.
    [[nodiscard]] Question whole() const;
    /// Forgets the copy on disk, once the draft is saved or not wanted.
    void discard();

signals:
    /// With `whole`, more has changed than a field that was being typed in.
    void changed(bool whole);
    void notKept(const QString& reason);

private:
    Draft(const Library& library, Question question, QString bank);

    void travel(std::vector<Question>& from, std::vector<Question>& to);
    void keep();

    Question m_now;
    std::vector<Question> m_past;
    std::vector<Question> m_future;
    QString m_field;
    QString m_bank;
    std::string m_original;
    QString m_path;
    QLockFile m_lock;
    QTimer m_keeper;
};

/// "Weights INT8, Batch 4": how `after` differs from `before`.
std::string changeInWords(const sim::Scenario& before, const sim::Scenario& after);

} // namespace app
