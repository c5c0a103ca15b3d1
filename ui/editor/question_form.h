#pragma once

#include "app/own_banks/draft.h"
#include "ui/widgets/controls.h"

namespace ui {

/// The boxes for each part of a draft, which they follow through every change.
class QuestionForm : public QWidget {
    Q_OBJECT

public:
    explicit QuestionForm(app::Draft& draft);

    /// Makes the boxes. Call it once the form is in its window: Qt restyles them each time an ancestor is moved.
    void fill();

signals:
    void scenarioWanted();
    void changeWanted(std::size_t option);

private:
    using Part = std::function<std::string&(app::Question&)>;
    template <typename Value>
    using Getter = std::function<Value(const app::Question&)>;
    template <typename Value>
    using Setter = std::function<void(app::Question&, Value)>;

    /// False for an option that was removed. Its boxes are only hidden.
    [[nodiscard]] bool has(std::optional<std::size_t> option) const;
    /// Calls `show` now and whenever more than a typed text changes, while the question `has` the option.
    void follow(const Getter<void>& show, std::optional<std::size_t> option = {});
    /// Adds what `make` gives to `layout` when there first is a scenario, and shows it while there is one.
    void addWithScenario(QBoxLayout* layout, const std::function<void(QBoxLayout*)>& make);

    QWidget* makeBox(const QString& title, const QString& name, const Part& part, int lines,
                     std::optional<std::size_t> option = {});
    QBoxLayout* makeField(const QString& title, const char* name, std::string app::Question::* part, int lines = 1);
    QWidget* makeSwitch(const QString& text, const QString& name, const Getter<bool>& get, const Setter<bool>& set,
                        std::optional<std::size_t> option = {});
    QBoxLayout* makeChoice(const QString& title, const char* name, const Getter<QStringList>& items,
                           const Getter<qsizetype>& get, const Setter<int>& set);
    QWidget* makeOptionBox(std::size_t index, const QString& hint, const char* name, std::string app::Option::* part);

    void addOptions(QBoxLayout* form);
    void addOption(QBoxLayout* options, std::size_t index);
    void addChange(QBoxLayout* option, std::size_t index);
    void addScenario(QBoxLayout* form);
    QBoxLayout* makePlacing();
    QBoxLayout* makeSources();

    app::Draft* m_draft;
};

} // namespace ui
