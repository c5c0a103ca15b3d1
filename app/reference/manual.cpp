#include "app/reference/manual.h"

#include "app/files.h"
#include "app/markdown.h"

#include <QRegularExpression>

#include <algorithm>

namespace app {
namespace {

QString anchorOf(const QString& heading)
{
    static const QRegularExpression dropped(R"(<[^>]*>|&\w+;|[^\w -])");
    return heading.toLower().remove(dropped).replace(' ', '-');
}

} // namespace

QString ManualPage::html() const
{
    static const QRegularExpression heading(R"(^(<h\d>)(.*)(</h\d>)$)");
    QStringList lines = toQt(htmlOfMarkdown(markdown.toStdString())).split('\n');
    for (QString& line : lines) {
        if (const QRegularExpressionMatch found = heading.match(line); found.hasMatch()) {
            line = QString("%1<a name=\"%2\">%3</a>%4")
                       .arg(found.captured(1), anchorOf(found.captured(2)), found.captured(2), found.captured(3));
        }
    }
    return lines.join('\n');
}

const QList<ManualPage>& manual()
{
    static const QList<ManualPage> pages = [] {
        QList<ManualPage> all;
        for (const char* name :
             {"study", "lab", "teaching", "lessons", "own-questions", "progress-file", "install", "command-line",
              "simulation/memory", "simulation/speed", "simulation/serving", "simulation/training", "kernels",
              "questions", "writing-questions", "performance", "architecture", "contributing", "packaging"}) {
            const QString path = QString(name) + ".md";
            const QString text = toQt(readText(kManualFolder + path));
            all.append({path, text.section('\n', 0, 0).mid(2).trimmed(), text});
        }
        return all;
    }();
    return pages;
}

bool matches(const ManualPage& page, const QString& query)
{
    return std::ranges::all_of(query.split(' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return page.markdown.contains(word, Qt::CaseInsensitive); });
}

} // namespace app
