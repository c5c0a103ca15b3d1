#include "ui/lessons/rules_form.h"

#include "app/files.h"
#include "app/lessons/lesson_builder.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QRegularExpressionValidator>

#include <algorithm>

namespace ui {
namespace {

std::optional<std::int64_t> numberIn(const QLineEdit* box)
{
    return box->text().isEmpty() ? std::nullopt : std::optional<std::int64_t>(box->text().toLongLong());
}

} // namespace

RulesForm::RulesForm(const app::Step& challenge)
    : m_rate(makeNumber(tr("Tokens a second, at least"), "leastRate", challenge.target.tokensPerSecond)),
      m_time(makeNumber(tr("Milliseconds between tokens, at most"), "mostMs", challenge.target.tokenMs))
{
    constexpr int kColumns = 3;
    auto* grid = new QGridLayout;
    for (const sim::FieldId id : app::sliderChoices(challenge)) {
        auto* box = new QCheckBox(app::toQt(sim::field(id).label));
        box->setObjectName(app::toQt(sim::field(id).key + "Allowed"));
        box->setChecked(std::ranges::count(challenge.sliders, id) > 0);
        connect(box, &QCheckBox::clicked, this, &RulesForm::edited);
        grid->addWidget(box, grid->count() / kColumns, grid->count() % kColumns);
        m_sliders.emplace_back(id, box);
    }
    QWidget* speed =
        makeGroup(row({captioned(m_rate->accessibleName(), m_rate), captioned(m_time->accessibleName(), m_time)}));
    setLayout(column({captioned(tr("The room may change"), grid), speed}, 0.7));
    speed->setHidden(challenge.situation.focus == app::Focus::Training);
}

QLineEdit* RulesForm::makeNumber(const QString& title, const char* name, std::optional<std::int64_t> value) const
{
    auto* box = new QLineEdit(value ? QString::number(*value) : QString());
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setPlaceholderText(tr("Any"));
    box->setValidator(new QRegularExpressionValidator(QRegularExpression("([1-9][0-9]{0,8})?"), box));
    connect(box, &QLineEdit::textEdited, this, &RulesForm::edited);
    return box;
}

std::vector<sim::FieldId> RulesForm::sliders() const
{
    std::vector<sim::FieldId> chosen;
    for (const auto& [id, box] : m_sliders) {
        if (box->isChecked()) {
            chosen.push_back(id);
        }
    }
    return chosen;
}

app::Target RulesForm::target() const
{
    return {numberIn(m_rate), numberIn(m_time)};
}

} // namespace ui
