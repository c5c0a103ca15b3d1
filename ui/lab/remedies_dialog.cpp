#include "ui/lab/remedies_dialog.h"

#include "app/files.h"
#include "ui/theme/theme.h"

namespace ui {

RemediesDialog::RemediesDialog(app::LabSession& session, sim::Use use, QWidget* parent)
    : Dialog(tr("Make it fit"), parent)
{
    const std::vector<sim::Remedy> remedies = session.remedies(use);
    QBoxLayout* list = column({new Label(
        "muted", remedies.empty() ? tr("No change that the situation allows makes it fit. Try a smaller model.")
                                  : tr("Any one of these is enough, and changes no more than it must."))});
    for (const sim::Remedy& remedy : remedies) {
        QPushButton* apply = makeButton(tr("Apply"), "applyRemedy");
        apply->setAccessibleDescription(app::toQt(remedy.change));
        connect(apply, &QPushButton::clicked, this, [this, &session, scenario = remedy.scenario] {
            session.tryOut(scenario, {});
            accept();
        });
        QBoxLayout* text = column(
            {new Label("strong", app::toQt(remedy.change), "remedy"), new Label("muted", app::toQt(remedy.cost))}, 0.1);
        list->addWidget(makeFrame("card", row({{text, 1}, apply}), 0.7));
    }
    list->addStretch();
    setContent(makeScroller(list), {makeCloseButton(tr("Close"))});
    resize(em(46), std::min(parent->window()->height() - em(4), em(9 + 5.2 * static_cast<double>(remedies.size()))));
}

} // namespace ui
