#include "ui/help/help_dialog.h"

#include "app/job.h"
#include "app/preferences.h"
#include "app/reference/manual.h"
#include "ui/theme/page_style.h"
#include "ui/theme/theme.h"

#include <QDesktopServices>
#include <QDir>
#include <QImageReader>
#include <QLineEdit>
#include <QListWidget>
#include <QTextBrowser>

namespace ui {
namespace {

/// Shows each picture no wider than the text. It is decoded on a thread, while a blank of its size keeps its place.
class PageView : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override
    {
        const QString path = ':' + name.path();
        const QSize whole = QImageReader(path).size();
        const QSize size =
            whole.scaled(whole.boundedTo({pictureWidth, whole.height()}), Qt::KeepAspectRatio) * devicePixelRatioF();
        const auto scaledForScreen = [this](QPixmap pixmap) {
            pixmap.setDevicePixelRatio(devicePixelRatioF());
            return pixmap;
        };
        const auto picture = std::make_shared<QImage>();
        auto* job = new app::Job;
        job->setParent(this);
        job->start(
            [=](const app::Progress&) {
                *picture = QImage(path).scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            },
            [=, this] {
                document()->addResource(type, name, scaledForScreen(QPixmap::fromImage(std::move(*picture))));
                viewport()->update();
                job->deleteLater();
            });
        QPixmap blank(size);
        blank.fill(tokens().inset);
        return scaledForScreen(blank);
    }

    int pictureWidth = 0;
};

int rowOf(const QString& path)
{
    return static_cast<int>(std::ranges::find(app::manual(), path, &app::ManualPage::path) - app::manual().begin());
}

} // namespace

HelpDialog::HelpDialog(const QString& page, QWidget* parent)
    : Dialog(tr("Help"), parent), m_search(new QLineEdit), m_pages(new QListWidget)
{
    resize(QSize(em(78), em(56)).boundedTo(parent->window()->size() * 0.94));
    auto* view = new PageView;
    view->pictureWidth = width() - em(21);
    m_text = view;
    m_text->setObjectName("helpText");
    m_text->setAccessibleName(tr("The manual's page"));
    m_text->setOpenLinks(false);
    setPageStyle(*m_text->document());

    m_search->setObjectName("helpSearch");
    m_search->setPlaceholderText(tr("Search the manual"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_pages->setObjectName("helpPages");
    m_pages->setAccessibleName(tr("Pages"));
    m_pages->setProperty("role", "rows");
    m_pages->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const app::ManualPage& each : app::manual()) {
        m_pages->addItem(each.title);
    }
    QWidget* side = makeGroup(column({m_search, {m_pages, 1}}));
    side->setFixedWidth(em(14));
    QPushButton* about = makeButton(tr("About Headroom"), "about", "quiet");
    QPushButton* close = makeCloseButton(tr("Close"));
    setContent(row({side, {m_text, 1}}, 0.8), {about, close});

    connect(m_pages, &QListWidget::currentRowChanged, this, &HelpDialog::showPage);
    connect(m_text, &QTextBrowser::anchorClicked, this, &HelpDialog::follow);
    connect(m_search, &QLineEdit::textChanged, this, &HelpDialog::search);
    connect(m_search, &QLineEdit::returnPressed, this, &HelpDialog::markFound);
    connect(about, &QPushButton::clicked, this, &HelpDialog::showAbout);
    m_pages->setCurrentRow(rowOf(page));
    m_search->setFocus();
}

void HelpDialog::showPage(int row)
{
    if (row < 0) {
        m_text->setPlainText(tr("No page has all of those words. Try fewer."));
        return;
    }
    const app::ManualPage& page = app::manual().at(row);
    m_text->document()->setBaseUrl("qrc" + app::kManualFolder + page.path);
    m_text->setHtml(page.html());
    markFound();
}

void HelpDialog::follow(const QUrl& link)
{
    const QUrl target = m_text->document()->baseUrl().resolved(link);
    if (target.scheme() != u"qrc") {
        QDesktopServices::openUrl(target);
        return;
    }
    m_search->clear();
    m_pages->setCurrentRow(rowOf((':' + target.path()).mid(app::kManualFolder.size())));
    m_text->scrollToAnchor(target.fragment());
}

void HelpDialog::search()
{
    const int was = m_pages->currentRow();
    int chosen = -1;
    for (int row = 0; row < m_pages->count(); ++row) {
        const bool found = app::matches(app::manual().at(row), m_search->text());
        m_pages->setRowHidden(row, !found);
        chosen = found && (chosen < 0 || row == was) ? row : chosen;
    }
    m_pages->setCurrentRow(chosen);
    if (chosen == was) {
        m_text->moveCursor(QTextCursor::Start);
        markFound();
    }
}

/// Goes to the next use of the first word searched for.
void HelpDialog::markFound()
{
    const QString word = m_search->text().section(' ', 0, 0, QString::SectionSkipEmpty);
    if (!word.isEmpty() && !m_text->find(word)) {
        m_text->moveCursor(QTextCursor::Start);
        m_text->find(word);
    }
}

void HelpDialog::showAbout()
{
    inform(this, tr("Headroom %1\n\nStudy for NVIDIA's NCP-GENL exam: answer it, see it, measure it. Headroom is not "
                    "affiliated with NVIDIA. Its questions, primers and lessons are model-written and model-reviewed, "
                    "and are not real exam questions.\n\nFree software under the GNU GPL, version 3, with no warranty. "
                    "The notices for Qt, the other libraries and the fonts are in the folder \"notices\" that is "
                    "installed with it.\n\nYour progress and banks are in %2")
                     .arg(HEADROOM_VERSION, QDir::toNativeSeparators(app::dataFolder())));
}

} // namespace ui
