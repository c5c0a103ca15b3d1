#include "ui/exchange/columns_page.h"

#include "app/files.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QGridLayout>

#include <algorithm>

namespace ui {

using app::toQt;

ColumnsPage::ColumnsPage(const app::SheetLayout& layout)
{
    constexpr qsizetype kMostShown = 90;
    const auto now =
        std::make_shared<app::SheetChoices>(app::SheetChoices{layout.sheet, layout.headerLine, layout.columns});
    QBoxLayout* top = row({}, 0.8);
    if (layout.sheets.size() > 1) {
        QComboBox* sheets = makeList(tr("Sheet"), "sheet");
        std::ranges::for_each(layout.sheets, [&](const std::string& name) { sheets->addItem(toQt(name)); });
        sheets->setCurrentText(toQt(layout.sheet));
        connect(sheets, &QComboBox::textActivated, this,
                [this](const QString& name) { emit chosen({name.toStdString()}); });
        top->addLayout(captioned(tr("Sheet"), sheets), 1);
    }
    QComboBox* header = makeList(tr("Header"), "headerRow", {tr("There is none")});
    for (sim::Count line = 1;
         line <= std::max<sim::Count>(app::kHeaderRows, std::min<sim::Count>(layout.headerLine, 1000)); ++line) {
        header->addItem(tr("Row %1").arg(line));
    }
    header->setCurrentIndex(static_cast<int>(layout.headerLine));
    connect(header, &QComboBox::activated, this, [this, now](int line) { emit chosen({now->sheet, line}); });
    top->addLayout(captioned(tr("Header"), header), 1);
    top->addStretch(1);

    const std::vector<app::Column> choices = app::columnChoices();
    QStringList names;
    std::ranges::for_each(choices, [&](const app::Column& each) { names << toQt(app::nameOf(each)); });
    auto* grid = new QGridLayout;
    grid->setSpacing(em(0.5));
    grid->addWidget(makeTag("caption", tr("Column")), 0, 0);
    grid->addWidget(makeTag("caption", tr("Holds")), 0, 1);
    grid->addWidget(makeTag("caption", tr("For example")), 0, 2);
    for (int at = 0; at < std::ssize(layout.columns); ++at) {
        const QString title = layout.headers[at].empty() ? tr("Column %1").arg(at + 1)
                                                         : toQt(layout.headers[at]).left(kMostShown).simplified();
        QComboBox* list = makeList(title, qPrintable(QString("column%1").arg(at + 1)), names);
        list->setCurrentText(toQt(app::nameOf(layout.columns[at])));
        connect(list, &QComboBox::activated, this, [this, now, at, choices](int index) {
            now->columns.at(at) = choices.at(index);
            emit chosen(*now);
        });
        for (const auto& [place, label] :
             {std::pair(0, new Label("strong", title)),
              std::pair(2, new Label("muted", toQt(layout.samples[at]).left(kMostShown).simplified()))}) {
            label->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
            grid->addWidget(label, at + 1, place);
        }
        grid->addWidget(list, at + 1, 1);
    }
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    grid->setColumnStretch(2, 2);
    QBoxLayout* page = column({top, grid, nullptr}, 0.8);
    if (std::ranges::count(layout.columns, app::Role::Stem, &app::Column::role) == 0) {
        page->insertWidget(
            0, new Label(
                   "strong",
                   tr("No header names the columns. Say which holds the question, each option and the correct answer."),
                   "columnsHint"));
    }
    setLayout(column({makeScroller(page)}));
}

} // namespace ui
