#pragma once

#include <QList>
#include <QString>

namespace app {

/// Where the manual's pages and pictures are compiled in.
constexpr QLatin1String kManualFolder(":/docs/");

struct ManualPage {
    QString path; ///< Within `kManualFolder`, such as "simulation/speed.md".
    QString title;
    QString markdown;

    /// Each heading has the anchor that a link to it uses.
    [[nodiscard]] QString html() const;
};

/// In reading order.
const QList<ManualPage>& manual();

/// Whether the page has every word of `query`, in any letter case.
bool matches(const ManualPage& page, const QString& query);

} // namespace app
