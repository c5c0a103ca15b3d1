#include "app/lab/model_name.h"

#include "sim/model/tensors.h"
#include "sim/text.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace app {
namespace {

/// A folder that holds files of every kind.
bool isCommon(const QDir& folder)
{
    using enum QStandardPaths::StandardLocation;
    const auto isFolder = [&](auto place) { return folder == QDir(QStandardPaths::writableLocation(place)); };
    return folder.isRoot() ||
           std::ranges::any_of(
               std::array{DownloadLocation, DesktopLocation, DocumentsLocation, HomeLocation, TempLocation}, isFolder);
}

/// "qwen2-32.8B"
std::string familyAndSize(const sim::Model& model)
{
    const QString family = QJsonDocument::fromJson(QByteArray::fromStdString(model.config))["model_type"].toString();
    const double billions = sim::real(sim::parameterCount(model)) / 1e9;
    return fmt::format("{}-{}{}", family.toStdString(), sim::formatRounded(billions < 1 ? 1e3 * billions : billions),
                       billions < 1 ? 'M' : 'B');
}

} // namespace

std::string modelName(const QString& path, const sim::Model& model)
{
    // A browser numbers its second download of the same name.
    static const QRegularExpression unnamed(R"(^config( ?\(\d+\))?$)", QRegularExpression::CaseInsensitiveOption);
    // Hugging Face's cache keeps a model in models--OWNER--NAME/snapshots/COMMIT.
    static const QRegularExpression cached("/models--(?:[^/]+?--)?([^/]+)/snapshots/[^/]+$");
    const QFileInfo file(path);
    const QDir folder = file.absoluteDir();
    if (!file.completeBaseName().contains(unnamed)) {
        return file.completeBaseName().toStdString();
    }
    if (const QRegularExpressionMatch repository = cached.match(folder.path()); repository.hasMatch()) {
        return repository.captured(1).toStdString();
    }
    return isCommon(folder) ? familyAndSize(model) : folder.dirName().toStdString();
}

} // namespace app
