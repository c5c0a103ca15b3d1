#include "ui/lab/figures_dialog.h"

#include "app/files.h"
#include "app/lab/chart_data.h"
#include "ui/theme/theme.h"
#include "ui/widgets/text_table.h"

namespace ui {

FiguresDialog::FiguresDialog(const QString& caption, const app::Table& figures, QWidget* parent)
    : Dialog(tr("The chart's figures"), parent)
{
    const auto rows = app::readable(figures);
    QList<std::pair<QString, double>> columns;
    for (const std::string& title : rows.front()) {
        columns.emplace_back(app::toQt(title), 1);
    }
    auto* table = new TextTable(windowTitle(), "figures", columns);
    table->setRows(rows.size() - 1, [rows](int line, int cell) { return app::toQt(rows.at(line + 1).at(cell)); });
    setContent(column({new Label("strong", caption, "figuresCaption"), {table, 1}}), {makeCloseButton(tr("Close"))});
    table->resizeColumnsToContents();
    const int whole = table->columnViewportPosition(static_cast<int>(columns.size()) - 1) +
                      table->columnWidth(static_cast<int>(columns.size()) - 1);
    const QSize wanted(std::max(whole + em(4), em(40)), em(12 + 2.1 * sim::real(std::ssize(figures))));
    resize(wanted.boundedTo(parent->window()->size() - QSize(em(3), em(5))));
}

} // namespace ui
