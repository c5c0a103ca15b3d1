#include "ui/exchange/export_dialog.h"

#include "app/exchange/export_file.h"
#include "app/files.h"
#include "sim/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/slow_work.h"

#include <QComboBox>

#include <algorithm>

namespace ui {
namespace {

using app::toQt;

QString counted(const app::Entries& entries)
{
    return toQt(sim::counted(std::ranges::count(entries, nullptr, &app::Entry::drill), "question"));
}

} // namespace

ExportDialog::ExportDialog(const app::Library& library, const app::Entries& listed, const app::Entries& selected,
                           QWidget* parent)
    : Dialog(tr("Export questions"), parent)
{
    setMinimumWidth(em(34));
    auto* banner = new Banner("exportMessage");
    QComboBox* scope = makeList(
        tr("Which"), "exportScope",
        {tr("All that are listed: %1").arg(counted(listed)), tr("Only the selection: %1").arg(counted(selected))});
    scope->setCurrentIndex(selected.size() > 1 ? 1 : 0);
    QComboBox* formats = makeList(tr("Format"), "exportFormat");
    for (const app::FormatInfo& info : app::kFormats) {
        if (info.write != nullptr) {
            formats->addItem(info.name, static_cast<int>(info.format));
        }
    }
    const auto chosen = [formats] { return app::infoOf(static_cast<app::Format>(formats->currentData().toInt())); };
    auto* advice = new Label("muted", chosen().purpose);
    advice->reserveLines(2);
    connect(formats, &QComboBox::currentIndexChanged, this, [=] { advice->setPlain(QString(chosen().purpose)); });

    const auto inScope = [=] { return scope->currentIndex() == 0 ? listed : selected; };
    const auto write = [=, this, &library](const QString& path) {
        const app::Entries entries = inScope();
        startWork({tr("Exporting…"),
                   [=, &library, format = chosen().format](const app::Progress& progress) {
                       app::exportFile(path, entries, format, library, progress);
                   },
                   [=, this] {
                       emit exported(tr("Exported %1 to %2.").arg(counted(entries), QFileInfo(path).fileName()));
                       accept();
                   }},
                  banner);
    };
    QPushButton* save = makeButton(tr("Export…"), "confirmExport", "primary");
    save->setDefault(true);
    connect(save, &QPushButton::clicked, this, [=, this] {
        if (!banner->attempt([&] { app::checkExportable(inScope()); })) {
            return;
        }
        askToSave(this, windowTitle(), tr("Questions"), QString("%1 (*.%2)").arg(chosen().name, chosen().ending),
                  write);
    });
    setContent(column({banner, captioned(tr("Which"), scope), captioned(tr("Format"), formats), advice,
                       new Label("small", tr("Calculation drills have no fixed text, and are left out.")), nullptr},
                      0.7),
               {makeCloseButton(tr("Cancel")), save});
}

} // namespace ui
