#include "ui/lab/slider_grid.h"

#include "app/files.h"
#include "sim/explain/advice.h"
#include "sim/limits.h"
#include "sim/train/explain.h"
#include "ui/lab/field_slider.h"
#include "ui/theme/theme.h"

#include <QGridLayout>

namespace ui {

namespace {

using app::toQt;

sim::Advice adviceFor(sim::Use use, sim::FieldId slider, const sim::Scenario& scenario)
{
    if (use == sim::Use::Inference) {
        return sim::adviceOn(sim::tpProblem(scenario) ? sim::FieldId::Tp : slider, scenario);
    }
    return use == sim::Use::Training ? sim::trainingAdviceOn(slider, scenario) : sim::servingAdviceOn(slider);
}

} // namespace

SliderGrid::SliderGrid(app::LabSession& session, sim::Use use, std::vector<sim::FieldId> fields, Banner* banner)
    : m_session(&session),
      m_use(use),
      m_fields(std::move(fields)),
      m_advice(new LinkLabel("advice")),
      m_mixLengths(makeButton(tr("Mix lengths"), "mixLengths"))
{
    constexpr int kColumns = 3;
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(em(1.4));
    grid->setVerticalSpacing(em(0.3));
    for (const sim::FieldId id : m_fields) {
        auto* slider = new FieldSlider(sim::field(id), use);
        const auto index = static_cast<int>(m_sliders.size());
        grid->addWidget(slider, index / kColumns, index % kColumns);
        grid->setColumnStretch(index % kColumns, 1);
        m_sliders.push_back(slider);
        connect(slider, &FieldSlider::grabbed, this, [this, id] { m_session->grab(id); });
        connect(slider, &FieldSlider::released, m_session, &app::LabSession::release);
        connect(slider, &FieldSlider::chosen, this, [this, id, banner](const QString& value) {
            if (!banner->attempt([&] { m_session->set(id, value); }, toQt(sim::field(id).label) + ": ")) {
                refresh();
            }
        });
    }
    connect(m_mixLengths, &QPushButton::clicked, this, [this] { m_session->set(sim::FieldId::Lengths, "mixed"); });
    m_advice->reserveLines(2);
    setLayout(column({grid, row({{m_advice, 1}, m_mixLengths})}, 0.3));
}

sim::FieldId SliderGrid::active() const
{
    const auto found = std::ranges::find(m_fields, m_session->lastSlider());
    if (found != m_fields.end()) {
        return *found;
    }
    return std::array{sim::FieldId::Batch, sim::FieldId::Block, sim::FieldId::Method}.at(
        static_cast<std::size_t>(m_use));
}

void SliderGrid::refresh()
{
    const sim::Scenario& scenario = m_session->scenario();
    for (FieldSlider* slider : m_sliders) {
        slider->showValue(scenario, m_session->before());
    }
    const sim::Advice advice = adviceFor(m_use, active(), scenario);
    QList<std::pair<QString, QString>> links;
    if (!advice.source.empty()) {
        links.emplace_back(tr("Source"), toQt(advice.source));
    }
    m_advice->setLinks(toQt(advice.text), links, " ");
    m_mixLengths->setVisible(advice.offersMixedLengths);
}

} // namespace ui
